#pragma once

#include "workflow/queries/face_target.h"

#include <random>

namespace ferrule::test {

/// Signs a second device's work straight into the log, as the usual way would take an hour. The cache has to
/// be rebuilt afterwards.
class Filler {
public:
    enum class Disposition { Mated, Held };

    /// The two pictures are of that cable's kind of plug.
    Filler(const workflow::OpenJob& open, const record::Cable& cable, const std::string& dirty,
           const std::string& clean);

    /// From now on each plug passes at its first look, has a stand-in of its own for a picture, and updates
    /// the cache as real work does. This is for measuring what a plug adds to the record.
    void passAtOnce() { passesAtOnce_ = true; }

    /// From now on each inspection gets a file of its own, which takes JPEG pictures.
    void varyPictures() { variesPictures_ = true; }

    /// From now on a mated link also gets every test that L5 needs, with these files.
    void addTests(const std::string& trace, const std::string& log);

    /// Each plug fails once, passes, and is mated; or fails until it is held.
    void work(const record::Cable& cable, Disposition disposition = Disposition::Mated);

private:
    void test(const record::Cable& cable, std::vector<EventId>& follows);
    void add(const record::Cable& cable, const record::Payload& payload, std::vector<EventId>& follows);

    const workflow::OpenJob& open_;
    record::DeviceKey key_ = record::DeviceKey::generate();
    std::string stream_ = record::randomHex(16);
    std::int64_t sequence_ = 0;
    std::optional<EventId> previous_;
    std::vector<std::string> pictures_;
    std::vector<record::Inspection> looks_;
    std::vector<std::string> testFiles_;
    bool variesPictures_ = false;
    bool passesAtOnce_ = false;
    std::mt19937 random_{std::random_device{}()};
};

} // namespace ferrule::test
