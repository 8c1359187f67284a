#include "workflow/station.h"

#include "core/json.h"
#include "core/text.h"
#include "imaging/picture.h"

namespace ferrule::workflow {
namespace {

using record::Status;

/// The one end whose place has this value, if there is exactly one.
const record::End* onlyEndAt(const record::Cable& cable, std::string record::Place::*part,
                             const std::string& value) {
    const auto isThere = [&](const record::End& end) { return !value.empty() && end.place.*part == value; };
    return std::ranges::count_if(cable.ends, isThere) == 1 ? &*std::ranges::find_if(cable.ends, isThere)
                                                           : nullptr;
}

bool isGuided(const Capture& capture) {
    return capture.source.profile && capture.source.profile->guided;
}

} // namespace

Station::Station(OpenJob open) : open_(std::move(open)) {
    const auto saved = Json::parse(open_.store.database().note(noteName()).value_or("{}"), nullptr, false);
    if (saved.is_object()) {
        position_ = {named<Step>(saved.value("step", "")).value_or(Step::Who),
                     saved.value("person", ""),
                     saved.value("label", ""),
                     saved.value("end", ""),
                     saved.value("result", ""),
                     saved.value("device", ""),
                     saved.value("cabinet", "")};
    }
    view_ = viewAt(position_);
}

/// Falls back to an earlier step where the record no longer bears out the position.
StationView Station::viewAt(Position& position) const {
    StationView view{.job = open_.job,
                     .person = position.person,
                     .people = open_.store.log().people(open_.job.id),
                     .allowedCleanings = open_.store.policyOf(open_.job.id).allowedCleanings};
    if (position.step >= Step::PickEnd) {
        view.cable = cableToWorkOn(open_, position.label);
    }
    if (position.step >= Step::Clean) {
        view.endName = position.end;
        position.step = view.end() != nullptr ? position.step : Step::PickEnd;
    }
    if (position.step == Step::Verdict) {
        const auto event = open_.store.log().find(position.result);
        view.resultId = position.result;
        view.result = event ? record::decodeAs<record::Inspection>(*event) : std::nullopt;
        const bool stands =
            view.result && (view.result->grade.verdict == Verdict::Retake ||
                            view.plug().status == Status::Held || view.plug().inspection == position.result);
        if (!stands) {
            position.step = Step::PickEnd;
            view.result.reset();
        }
    }
    view.lookalikes = view.result ? lookalikesOf(open_, *view.result) : view.lookalikes;
    view.step = position.step;
    return view;
}

Station::Position Station::at(Step step) const {
    auto next = position_;
    next.step = step;
    return next;
}

void Station::go(Position next, const std::function<void(Position&)>& work) {
    const auto asked = std::chrono::steady_clock::now();
    StationView view;
    open_.store.atomically([&] {
        if (work) {
            work(next);
        }
        view = viewAt(next);
        const Json saved{{"step", next.step},          {"person", next.person},
                         {"label", next.label},        {"end", next.end},
                         {"result", next.result},      {"device", next.lastDevice},
                         {"cabinet", next.lastCabinet}};
        open_.store.database().setNote(noteName(), saved.dump());
    });
    position_ = std::move(next);
    view_ = std::move(view);
    series_.reset();
    since_ = asked;
}

void Station::signIn(const std::string& name) {
    Position next{Step::Scan, checkedName(name, "a name")};
    const auto known = std::ranges::find(view_.people, lowerCase(next.person), lowerCase);
    if (known != view_.people.end()) {
        next.person = *known;
        go(next);
        return;
    }
    go(next, [&](Position& it) {
        open_.store.append(open_.job.id, record::subject::people, it.person, record::Admission{it.person});
    });
}

void Station::signOut() {
    go({});
}

Station::Position Station::opening(const record::CableRecord& cable, const record::End& end) const {
    const auto& plug = cable.stateOf(end).plug;
    Position next{plug.freshlyCleaned ? Step::Look : Step::Clean,
                  position_.person,
                  cable.cable().label,
                  end.name,
                  {},
                  end.place.device,
                  end.place.cabinet};
    if (plug.status == Status::Held) {
        next.step = Step::Verdict;
        next.result = *plug.inspection;
    }
    return next;
}

void Station::scan(const std::string& label) {
    if (position_.step == Step::Who) {
        return;
    }
    // First, so that even a scan that fails cannot leave the next picture to the last plug.
    position_.step = Step::Scan;
    view_ = {.step = Step::Scan, .job = view_.job, .person = view_.person, .people = view_.people};
    go(at(Step::Scan));

    const auto record = cableToWorkOn(open_, label);
    const auto* end = onlyEndAt(record.cable(), &record::Place::device, position_.lastDevice);
    end = end != nullptr ? end : onlyEndAt(record.cable(), &record::Place::cabinet, position_.lastCabinet);
    // The same label again, or an end with a result, may well mean that the other end is in hand.
    if (end != nullptr && record.stateOf(*end).plug.status == Status::Todo &&
        record.cable().label != position_.label) {
        go(opening(record, *end));
        return;
    }
    auto next = at(Step::PickEnd);
    next.label = record.cable().label;
    go(next);
}

void Station::pickEnd(const std::string& name) {
    if (position_.step != Step::PickEnd) {
        return;
    }
    const auto record = cableToWorkOn(open_, position_.label);
    const auto* end = record.cable().end(upperCase(trimmed(name)));
    if (end == nullptr) {
        throw Failure("cable " + position_.label + " has no end '" + name + "'");
    }
    go(opening(record, *end));
}

void Station::enter(const std::string& text) {
    if (position_.step == Step::PickEnd && view_.cable->cable().end(upperCase(trimmed(text))) != nullptr) {
        pickEnd(text);
    } else {
        scan(text);
    }
}

void Station::askForEnd() {
    if (position_.step > Step::PickEnd) {
        go(at(Step::PickEnd));
    }
}

void Station::press() {
    if (position_.step == Step::Clean) {
        go(at(Step::Look), [&](Position& it) { recordCleaning(open_, {it.label, it.end}, it.person); });
    } else if (position_.step == Step::Verdict) {
        const auto verdict = view_.result->grade.verdict;
        if (verdict == Verdict::Pass || view_.plug().status == Status::Held) {
            leavePlug();
        } else {
            go(at(verdict == Verdict::Fail ? Step::Clean : Step::Look));
        }
    }
}

/// A probe's software may save an old picture again, long after it was taken.
void Station::refuseAnotherPlugsFile(const std::string& name, const record::Inspection& inspection) const {
    constexpr int recent = 50;
    for (const auto& event : open_.store.log().latest(open_.job.id, record::Inspection::kind, recent)) {
        const auto earlier = record::decodeAs<record::Inspection>(event);
        if (earlier && earlier->pictures == inspection.pictures &&
            earlier->face.endKey != inspection.face.endKey && earlier->grade.verdict == Verdict::Pass) {
            throw Failure(name + " is the picture that passed " + earlier->face.label + " end " +
                          earlier->face.endName + "; take a new one");
        }
    }
}

void Station::reload() {
    const auto progress = view_.progress;
    view_ = viewAt(position_);
    view_.progress = progress;
}

bool Station::takes(const Capture& capture) const {
    return position_.step == Step::Look && capture.frame.taken >= since_;
}

void Station::conclude(GradedFace graded) {
    go(at(Step::Verdict),
       [&](Position& it) { it.result = recordInspection(open_, std::move(graded), it.person).event; });
}

void Station::addToSeries(const Capture& capture, const cv::Mat1b& picture, FaceSeries::Kind kind) {
    if (!series_) {
        series_.emplace(open_, FaceChoice{position_.label, position_.end}, capture.source, kind);
    }
    series_->series().add(picture, std::make_shared<const Frame>(capture.frame));
    view_.progress = series_->series().progress();
    if (view_.progress->advice == imaging::Advice::Done && view_.progress->spansPictures) {
        conclude(series_->finish());
    }
}

bool Station::watch(const Capture& capture) {
    if (!takes(capture) || view_.end()->type.connector == Connector::Lc || isGuided(capture) ||
        (view_.progress && view_.progress->wholeFaceInView)) {
        return false;
    }
    const auto before = view_.progress;
    // A stream's next frame is already on its way.
    if (const auto picture = imaging::decodeFrame(capture.frame)) {
        addToSeries(capture, *picture, FaceSeries::Kind::Sweep);
    }
    return view_.progress != before;
}

bool Station::capture(const Capture& capture) {
    if (!takes(capture)) {
        return false;
    }
    if (isGuided(capture) && view_.end()->type.connector != Connector::Lc) {
        addToSeries(capture, imaging::decodeFrame(capture.frame).orThrow(capture.frame.name),
                    FaceSeries::Kind::Guided);
    } else if (view_.progress && view_.progress->spansPictures) {
        conclude(series_->finish());
    } else {
        auto graded = gradeFace(open_, {position_.label, position_.end}, capture);
        if (!capture.frame.name.empty()) {
            refuseAnotherPlugsFile(capture.frame.name, graded.inspection);
        }
        conclude(std::move(graded));
    }
    return true;
}

void Station::leavePlug() {
    if (position_.step != Step::Who) {
        go(at(Step::Scan));
    }
}

} // namespace ferrule::workflow
