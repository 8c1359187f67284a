#include "record/rules/face_events.h"

#include "core/text.h"
#include "record/rules/lost_work.h"
#include "record/rules/timeline.h"

namespace ferrule::record {
namespace {

/// Whether `test` followed a test mating that the crew lead allowed after a cited inspection, and also
/// followed every rejection of a cited PASS.
bool followsTestMating(const FaceInLink& face, const Indices& cited, std::size_t test) {
    const auto& history = face.history;
    bool allowed = false;
    for (std::size_t index = 0; index < history.entries.size(); ++index) {
        const auto* decision = history.entries[index].standing<Decision>();
        const auto* objection = history.entries[index].effective<Objection>();
        if (decision != nullptr && decision->ruling == Ruling::TestMating &&
            decision->face.endKey == face.end.key && history.order.precedes(index, test) &&
            !Timeline(history).isStatedBeforeEvent({test}, index)) {
            allowed = allowed || std::ranges::any_of(cited, [&](std::size_t it) {
                          return history.order.precedes(it, index);
                      });
        } else if (objection != nullptr && !history.order.precedes(index, test) &&
                   std::ranges::any_of(cited, [&](std::size_t it) {
                       return history.entries[it].event.id == objection->inspection &&
                              history.entries[it].as<Inspection>()->grade.verdict == Verdict::Pass;
                   })) {
            return false;
        }
    }
    return allowed && face.side == Side::Plug;
}

/// Whether a passing loss or OTDR test backs the exception. Each of its readings must be cited, or repeat a
/// cited one, and must follow the test mating.
bool isProvenOptically(const FaceInLink& face, const Decision& decision, const Indices& cited) {
    const auto& history = face.history;
    return std::ranges::any_of(face.tests, [&](const auto& entry) {
        const auto isCitedAndLater = [&](const EventId& id) {
            const auto test = *history.indexOf(id);
            // A link may well be measured again after its exception.
            const bool repeats = std::ranges::any_of(decision.tests, [&](const EventId& it) {
                const auto earlier = history.indexOf(it);
                return earlier && (*earlier == test || history.order.precedes(*earlier, test));
            });
            return repeats && followsTestMating(face, cited, test);
        };
        return (entry.first == Test::Loss || entry.first == Test::Otdr) &&
               entry.second.outcome == Outcome::Pass &&
               std::ranges::all_of(entry.second.events, isCitedAndLater);
    });
}

} // namespace

std::optional<Breach> whyNoException(const FaceInLink& face, const Decision& decision,
                                     const std::string& person) {
    Indices cited;
    for (const auto& id : decision.inspections) {
        const auto index = face.history.indexOf(id);
        const auto* inspection = index ? face.history.entries[*index].standing<Inspection>() : nullptr;
        if (inspection == nullptr || inspection->face.endKey != face.end.key ||
            inspection->face.side != face.side) {
            return Breach{BrokenRule::ExceptionOnOtherPlug};
        }
        if (folded(face.history.entries[*index].event.header.person.value_or("")) == folded(person)) {
            return Breach{BrokenRule::ExceptionOnOwnInspection};
        }
        cited.push_back(*index);
    }
    if (cited.empty() || person.empty() || decision.reason.empty()) {
        return Breach{BrokenRule::ExceptionIncomplete};
    }
    if (!isProvenOptically(face, decision, cited)) {
        return Breach{BrokenRule::ExceptionWithoutTest};
    }
    return std::nullopt;
}

bool isOfOtherFerrule(const Face& about, const FaceInLink& face) {
    return about.ferrule != 0 && face.ferrule != 0 && about.ferrule != face.ferrule;
}

Indices merged(std::initializer_list<const Indices*> lists) {
    Indices all;
    for (const auto* list : lists) {
        all.insert(all.end(), list->begin(), list->end());
    }
    std::ranges::sort(all);
    return all;
}

bool has(const Indices& indices, std::size_t index) {
    return std::ranges::find(indices, index) != indices.end();
}

FaceEvents::FaceEvents(const FaceInLink& face) {
    for (std::size_t index = 0; index < face.history.entries.size(); ++index) {
        if (face.history.entries[index].cable == face.cable) {
            add(face, index);
        }
    }
    doubtWithdrawnFails(face.history);
}

void FaceEvents::addInstallation(const FaceInLink& face, std::size_t index) {
    const auto& entry = face.history.entries[index];
    if (const auto* change = entry.effective<Installation>(); change != nullptr && change->replaces) {
        if (change->part.kind == PartKind::Cable) {
            (face.side == Side::Plug ? replacements : unpluggings).push_back(index);
        } else if (change->endKey == face.end.key) {
            (face.side == Side::Port ? replacements : unpluggings).push_back(index);
        }
    }
    // What was seen of one part says nothing of the part that is named next.
    if (const auto* part = entry.effective<Installation>();
        part != nullptr && entry.withdrawnFor &&
        part->endKey == (face.side == Side::Port ? face.end.key : EndKey())) {
        doubts.push_back(entry.withdrawnAt);
    }
}

void FaceEvents::addLostWork(const FaceInLink& face, std::size_t index) {
    for (const auto& lost : face.history.entries[index].stillLost) {
        const bool isOfThisEnd = lost.endKey == face.end.key && !isHarmless(lost);
        // Most ports are never looked at, and need no look now.
        const bool isInspected = face.side == Side::Plug || !passes.empty() || !fails.empty();
        if ((isOfThisEnd && lost.side == face.side) || (reopensWholeCable(lost) && isInspected)) {
            lostWork.push_back(index);
            if (lost.kind == Objection::kind || lost.kind == Decision::kind) {
                lostRulings.push_back(index);
            }
        } else if (isOfThisEnd && lost.kind == Unplugging::kind) {
            unpluggings.push_back(index);
        }
    }
}

void FaceEvents::add(const FaceInLink& face, std::size_t index) {
    const auto& entry = face.history.entries[index];
    addInstallation(face, index);
    addLostWork(face, index);
    if (entry.event.damaged) {
        doubts.push_back(index); // It may have been a FAIL.
    }
    const auto* about = entry.face();
    if (about == nullptr || about->endKey != face.end.key || !entry.hasEffect()) {
        return;
    }
    if (entry.as<Unplugging>() != nullptr) {
        unpluggings.push_back(index);
        return;
    }
    if (about->side != face.side) {
        return;
    }
    if (entry.as<Cleaning>() != nullptr) {
        (entry.withdrawnFor ? withdrawnCleanings : cleanings).push_back(index);
    } else if (entry.as<Inspection>() != nullptr) {
        addInspection(face, index);
    } else if (entry.standing<Decision>() != nullptr) {
        addDecision(face, index);
    } else if (entry.as<Objection>() != nullptr) {
        addObjection(face, index);
    } else if (entry.standing<Mating>() != nullptr) {
        matings.push_back(index);
    } else if (entry.standing<PortCheck>() != nullptr) {
        checks.push_back(index);
    } else if (const auto* remark = entry.standing<Remark>();
               remark != nullptr && remark->topic == Topic::Skip) {
        skips.push_back(index);
    }
}

void FaceEvents::addObjection(const FaceInLink& face, std::size_t index) {
    const auto target = face.history.indexOf(face.history.entries[index].as<Objection>()->inspection);
    const auto* inspection = target ? face.history.entries[*target].as<Inspection>() : nullptr;
    if (inspection != nullptr && isOfOtherFerrule(inspection->face, face)) {
        return;
    }
    const bool isDispute = inspection != nullptr && inspection->grade.verdict == Verdict::Fail;
    (isDispute ? disputes : rejections).push_back(index);
}

/// Whoever looks at one ferrule of a mated plug has pulled both.
void FaceEvents::addLookAtOtherFerrule(const History& history, std::size_t index) {
    const auto results = merged({&passes, &fails, &doubts});
    const bool wasIn = std::ranges::any_of(matings, [&](std::size_t mating) {
        return history.order.precedes(mating, index) && !history.order.precedesAny(mating, results);
    });
    if (wasIn) {
        unpluggings.push_back(index);
    }
}

void FaceEvents::addInspection(const FaceInLink& face, std::size_t index) {
    const auto& entry = face.history.entries[index];
    const auto& inspection = *entry.as<Inspection>();
    if (isOfOtherFerrule(inspection.face, face)) {
        if (inspection.overrules.empty()) {
            addLookAtOtherFerrule(face.history, index);
        }
    } else if (inspection.grade.verdict == Verdict::Fail) {
        (entry.withdrawnFor ? withdrawnFails_ : fails).push_back(index);
        if (const auto pass = face.history.indexOf(inspection.overrules); pass && !entry.withdrawnFor) {
            overruled.push_back(*pass);
            overruling.push_back(index);
        }
    } else if (inspection.grade.verdict == Verdict::Pass && !entry.withdrawnFor) {
        // An outside PASS, such as one from a scope's screen, rests on the cleaning, and ends if that is
        // taken back.
        const auto& history = face.history;
        const bool lostCleaning =
            inspection.outside && std::ranges::any_of(withdrawnCleanings, [&](std::size_t it) {
                return !history.order.precedes(history.entries[it].withdrawnAt, index);
            });
        // A FAIL that names no ferrule fails both of a duplex plug, but such a PASS passes neither.
        const bool isOfThisFace = inspection.face.ferrule == face.ferrule &&
                                  (!face.planned || inspection.face.type.covers(face.end.type));
        (isOfThisFace && !lostCleaning ? passes : doubts).push_back(index);
    }
}

void FaceEvents::addDecision(const FaceInLink& face, std::size_t index) {
    const auto& entry = face.history.entries[index];
    const auto& decision = *entry.as<Decision>();
    if (decision.ruling != Ruling::Exception) {
        (decision.ruling == Ruling::CleanAgain ? reworks : holdings).push_back(index);
    } else if (!whyNoException(face, decision, entry.event.header.person.value_or(""))) {
        exceptions.push_back(index);
    }
}

/// Withdrawing a FAIL leaves the face to be inspected again: no pass from before that stands, not even
/// one that the FAIL was holding back.
void FaceEvents::doubtWithdrawnFails(const History& history) {
    for (const auto fail : withdrawnFails_) {
        doubts.push_back(fail);
        const auto stale = std::stable_partition(passes.begin(), passes.end(), [&](std::size_t pass) {
            return !history.order.precedes(fail, pass) ||
                   history.order.precedes(history.entries[fail].withdrawnAt, pass);
        });
        doubts.insert(doubts.end(), stale, passes.end());
        passes.erase(stale, passes.end());
    }
    std::ranges::sort(doubts);
}

} // namespace ferrule::record
