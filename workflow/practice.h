#pragma once

#include "core/practice_face.h"
#include "workflow/station.h"

namespace ferrule::workflow {

/// Practice has a store of its own, so that nothing from it can enter a real job.
[[nodiscard]] std::filesystem::path practiceFolder(const std::filesystem::path& dataFolder);

/// The store's practice job, which is made if there is none.
[[nodiscard]] record::Job practiceJob(record::Store& store);

/// Removes the practice store, which must not be open.
void discardPractice(const std::filesystem::path& dataFolder);

struct PracticeLabel {
    std::string text;
    Connector connector = Connector::Mpo12;
    bool untouched = true; ///< No end has a result yet.
};

[[nodiscard]] std::vector<PracticeLabel> practiceLabels(const OpenJob& open);

/// The open plug as it looks after the cleanings so far. Nothing if no plug is open.
[[nodiscard]] std::optional<PracticeFace> practiceFace(const StationView& view);

} // namespace ferrule::workflow
