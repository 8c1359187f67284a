#pragma once

#include <cstdint>
#include <string>

namespace ferrule::report {

/// What decides whether a package is final. The package says it in English, and a kiosk in its user's
/// language.
struct PackageStanding {
    int targetLevel = 0;
    bool isPractice = false;
    std::int64_t unsignedLinks = 0;
    std::int64_t linksAtLevel = 0;
    std::int64_t exceptions = 0;
    std::int64_t unresolvedItems = 0;
    std::int64_t resolvedItems = 0;
    std::int64_t withheldEvents = 0;
    std::int64_t missingFiles = 0;

    [[nodiscard]] bool isDraft() const { return !whyDraft().empty(); }
    /// Empty for a final package.
    [[nodiscard]] std::string whyDraft() const;
    [[nodiscard]] std::string text() const;
};

} // namespace ferrule::report
