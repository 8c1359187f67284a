#pragma once

#include <cstdint>
#include <string>

namespace ferrule::record {

/// Summarizes a set of hashes, whatever their order, by their count and their exclusive or.
class Digest {
public:
    Digest() = default;
    /// Parses what `text()` returned. A text with no colon gives the digest of the empty set.
    explicit Digest(const std::string& text);

    void add(const std::string& hash);
    void remove(const std::string& hash);

    /// "COUNT:HEX"
    [[nodiscard]] std::string text() const;
    [[nodiscard]] std::int64_t count() const { return count_; }
    bool operator==(const Digest&) const = default;

private:
    void mixIn(const std::string& hash);

    std::int64_t count_ = 0;
    std::string bits_ = std::string(32, '\0');
};

} // namespace ferrule::record
