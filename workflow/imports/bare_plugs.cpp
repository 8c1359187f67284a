#include "workflow/imports/bare_plugs.h"

#include "core/say.h"
#include "core/text.h"
#include "formats/table/cable_text.h"

namespace ferrule::workflow {
namespace {

/// A bidirectional module sends and receives on one fiber, though its name has the words of a duplex one.
bool takesDuplexPlug(const std::string& name, const record::LinkPolicy& policy) {
    const auto* module = record::moduleTypeOf(name, policy.modules);
    return module != nullptr && std::ranges::any_of(module->connectors, isDuplex) &&
           !formats::mentions(upperCase(name), {"BIDI", "BI-DI", "-BX", "-BR", "SIMPLEX"});
}

bool isShownDuplex(const record::Cable& cable, const record::LinkPolicy& policy) {
    return std::ranges::any_of(cable.ends, [&](const record::End& end) {
        return isDuplex(end.type.connector) ||
               (isSingleFiber(end.type.connector) && takesDuplexPlug(end.module, policy));
    });
}

/// The plug that the job has at this end already, if it is one of single fibers.
std::optional<Connector> plannedPlug(const std::optional<record::Cable>& planned, const record::End& end) {
    const auto* known = planned ? planned->end(end.name) : nullptr;
    return known != nullptr && isSingleFiber(known->type.connector) ? std::optional(known->type.connector)
                                                                    : std::nullopt;
}

void setConnector(record::End& end, Connector connector) {
    end.type.connector = connector;
    end.positions = fibersOf(connector);
}

void makeDuplex(record::End& end) {
    setConnector(end, formats::duplexFormOf(end.type.connector));
}

/// Returns false if nothing says whether the plugs are duplex. They then keep one ferrule.
bool settleCable(CableDraft& draft, const PlanContext& context) {
    const auto planned = context.plannedCable(draft.cable.label);
    const auto now = answerTo(context.newAnswers, question::bareLc);
    const auto answer = answerTo(context.defaults.answers, question::bareLc);
    const auto usual = context.defaults.connector;
    bool isSettled = true;
    for (auto& end : draft.cable.ends) {
        if (!draft.sideOf(end).plug.mayBeDuplex || !isSingleFiber(end.type.connector)) {
            continue;
        }
        const auto known = plannedPlug(planned, end);
        if (known && (now.empty() || isDuplex(*known) == (now == choice::duplex))) {
            setConnector(end, *known);
        } else if (answer == choice::duplex || (answer.empty() && usual && isDuplex(*usual))) {
            makeDuplex(end);
        } else if (answer.empty()) {
            isSettled = false;
        }
    }
    return isSettled;
}

} // namespace

void settleBarePlugs(std::vector<CableDraft>& drafts, const PlanContext& context, formats::Schedule& schedule,
                     Questions& questions) {
    std::vector<const formats::ScheduleRow*> unsettled;
    for (auto& draft : drafts) {
        if (!draft.row->ends[0].plug.mayBeDuplex && !draft.row->ends[1].plug.mayBeDuplex) {
            continue;
        }
        if (isShownDuplex(draft.cable, context.policy)) {
            for (auto& end : draft.cable.ends) {
                if (draft.sideOf(end).plug.mayBeDuplex) {
                    makeDuplex(end);
                }
            }
            continue;
        }
        const bool isSettled = settleCable(draft, context);
        questions.askAboutBareLc(*draft.row, isSettled);
        if (!isSettled) {
            unsettled.push_back(draft.row);
        }
    }
    if (!unsettled.empty()) {
        const auto text = say("A plain LC or SC may be simplex or duplex. Until that is answered, it is "
                              "taken to have one ferrule");
        schedule.report(*unsettled.front(), formats::remarkOnRows(text, std::ssize(unsettled)));
    }
}

} // namespace ferrule::workflow
