#include "core/say.h"
#include "platform/clock.h"
#include "record/store/store.h"
#include "workflow/loop/station.h"

// A technician with both hands busy often takes the picture first, and presses "Cleaned" afterwards. Such a
// picture is kept until the press.
namespace ferrule::workflow {
namespace {

/// A PASS counts its age from the press, so the picture must not be much older.
constexpr std::chrono::minutes longestWait{2};
constexpr std::size_t mostEarlyPictures = 64;

bool isBeforeLook(const StationView& view) {
    if (view.step != Step::Verdict) {
        return view.step == Step::PickEnd || leadsToVerdict(view.step);
    }
    // Whoever has missed the FAIL of one fiber goes on along the row, and has not cleaned the plug.
    const bool mayGoOnAlongRow = view.action == Action::CleanAgain && !view.result->series.empty();
    return isOneOf(view.action, {Action::CleanAgain, Action::LookAgain, Action::Renew}) && !mayGoOnAlongRow;
}

/// How long ago the face last failed, also by another program on this device.
std::optional<std::chrono::milliseconds> ageOfLastFail(const OpenJob& open, const FaceChoice& face) {
    std::optional<std::chrono::milliseconds> age;
    for (const auto& attempt : attemptsOn(open, targetOf(open, face))) {
        if (const auto header = open.store.log().headerOf(attempt.id);
            header && attempt.inspection.grade.verdict == Verdict::Fail) {
            age = Moment{header->boot, header->uptimeMs}.age();
        }
    }
    return age;
}

} // namespace

bool Station::keepForLook(const Capture& capture) {
    auto& pictures = arrivals_.earlyPictures;
    if (capture.frame.name.empty() || capture.frame.taken < arrivals_.sinceVerdict || !isBeforeLook(view_) ||
        pictures.size() == mostEarlyPictures) {
        return false;
    }
    pictures.push_back(capture);
    view_.news = say("The picture is kept for this plug.");
    takeEarlyPictures();
    return true;
}

void Station::takeEarlyPictures() {
    if (view_.step != Step::Look || arrivals_.earlyPictures.empty()) {
        return;
    }
    auto pictures = std::exchange(arrivals_.earlyPictures, {});
    view_.news.clear();
    // The step that led here is saved already, so trouble with a picture is shown as news, and not thrown.
    try {
        const auto now = Clock::now();
        const auto sinceFail = ageOfLastFail(open_, bookmark_.face());
        const bool isStale = now - pictures.back().frame.taken > longestWait;
        std::erase_if(pictures, [&](const Capture& it) {
            return isStale || (sinceFail && now - it.frame.taken > *sinceFail);
        });
        if (pictures.empty()) {
            throw Failure(say("The picture is too old. Take a new one."));
        }
        if (isDuplex(view_.end()->type.connector)) {
            if (pictures.size() > 2) {
                throw Failure(say("There were more pictures than ferrules. Take them again."));
            }
        } else if (pictures.size() > 1 && !Look::showsPartOfPlug(open_, view_, pictures.back())) {
            // Only the last picture shows the plug as it is now.
            pictures.erase(pictures.begin(), std::prev(pictures.end()));
        }
        for (const auto& picture : pictures) {
            auto graded = view_.step == Step::Look ? look_.capture(open_, view_, picture) : std::nullopt;
            if (graded) {
                conclude(std::move(*graded));
            }
        }
    } catch (const Failure& failure) {
        view_.news = failure.what();
    }
}

} // namespace ferrule::workflow
