#include "workflow/probes/probe_file.h"

#include "core/say.h"
#include "core/text.h"
#include "imaging/codecs/picture.h"
#include "platform/files.h"
#include "record/model/crypto.h"
#include "workflow/imports/site_files.h"

namespace ferrule::workflow {

ProbeFile::ProbeFile(const std::string& fileName, std::string content, std::optional<std::int64_t> changedS)
    : name(nameToKeep(printable(fileName))), bytes(std::make_shared<const std::string>(std::move(content))),
      hash(record::sha256(*bytes)), writtenS(changedS), isPicture(!pictureEndingOf(*bytes).empty()) {
    if (isPicture) {
        says.doubt = say("Ferrule reads no words in a picture");
    } else {
        says = formats::readProbeReport(*bytes);
    }
}

void ProbeFile::gradeFor(const OpenJob& open, const FaceChoice& choice) {
    if (!isPicture || (ownGrade && ownGrade->choice.end == choice.end)) {
        return;
    }
    const Capture capture{{.bytes = *bytes, .name = name}, {.scope = "file"}};
    if (const auto picture = imaging::decodeInColor(capture.frame)) {
        ownGrade = gradeLiveFrame(open, choice, capture, *picture);
    } else {
        says.doubt = picture.error().message;
    }
}

std::optional<Verdict> ProbeFile::verdict() const {
    return answer == Verdict::Fail || !says.verdict ? answer : says.verdict;
}

std::optional<Verdict> ProbeFile::secondOpinion() const {
    if (!ownGrade || isDrawnOn() || ownGrade->inspection.grade.verdict == Verdict::Retake) {
        return std::nullopt;
    }
    return ownGrade->inspection.grade.verdict;
}

bool ProbeFile::wasGradedWith(Cause cause) const {
    return ownGrade && std::ranges::count(ownGrade->inspection.grade.reasons, cause, &Reason::cause) > 0;
}

std::string endingOfName(const std::string& name) {
    const auto ending = std::filesystem::path(name).extension().string();
    return ending.empty() ? ending : lowerCase(ending.substr(1));
}

} // namespace ferrule::workflow
