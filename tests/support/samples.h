#pragma once

#include "core/practice_face.h"
#include "workflow/face_work.h"

#include <filesystem>
#include <string>

namespace ferrule::test {

namespace fs = std::filesystem;

/// A folder that is gone after the test.
class Scratch {
public:
    Scratch();
    Scratch(const Scratch&) = delete;
    Scratch& operator=(const Scratch&) = delete;
    ~Scratch();

    [[nodiscard]] fs::path operator/(const fs::path& name) const { return path_ / name; }
    [[nodiscard]] const fs::path& path() const { return path_; }

    /// Returns the file's path.
    fs::path write(const fs::path& name, std::string_view bytes) const;

private:
    fs::path path_;
};

[[nodiscard]] std::string contentOf(const fs::path& file);

/// A drawn face as a PNG file's bytes. Flaws are on fiber 7 of an MPO.
[[nodiscard]] std::string facePng(Connector connector, PracticeFace::Flaw flaw = PracticeFace::Flaw::None,
                                  std::uint32_t seed = 1);

/// Two MPO cables, M1 and M2, from one server to one leaf, and an LC cable, L1.
extern const std::string_view smallSchedule;

/// A store with `smallSchedule` imported.
struct Site {
    Site();

    /// Another device, with all that this one knows, and admitted with this power.
    [[nodiscard]] record::Store& admit(const std::string& name, record::Power power = record::Power::Work);

    [[nodiscard]] workflow::OpenJob on(record::Store& device) const { return {device, job}; }
    [[nodiscard]] record::FaceState plug(record::Store& device, const std::string& label = "M1",
                                         const std::string& end = "A") const;

    record::EventId clean(record::Store& device, const std::string& label = "M1",
                          const std::string& end = "A") const;

    /// Records a verdict without grading a picture, for tests of what the record makes of it.
    record::EventId inspect(record::Store& device, Verdict verdict, const std::string& label = "M1",
                            const std::string& end = "A") const;

    [[nodiscard]] std::vector<record::SignedEvent> eventsOf(record::Store& device) const;
    void copyEvents(record::Store& from, record::Store& to) const;

    Scratch scratch;
    record::Store store{scratch / "root"};
    record::Job job;
    std::vector<std::unique_ptr<record::Store>> devices;
};

} // namespace ferrule::test
