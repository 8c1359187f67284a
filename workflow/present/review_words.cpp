#include "workflow/present/review_words.h"

#include "core/json.h"
#include "core/say.h"
#include "workflow/present/record_json.h"
#include "workflow/present/wording.h"

namespace ferrule::workflow {

Json reviewCaseJson(const ReviewCase& waiting) {
    auto line = endJson(waiting.line);
    line["why"] = words::of(waiting);
    if (waiting.reason == ReviewCase::Reason::UnauthorizedFail) {
        line["concern"] = record::Flag::UnauthorizedFail;
    } else if (waiting.reason == ReviewCase::Reason::SamePlug) {
        line["concern"] = "same_plug";
        line["pair"] = {
            {"id", waiting.pairId}, {"other_cable", waiting.otherFace->label}, {"passes", waiting.passes}};
    }
    if (waiting.tested) {
        line["tested"] = *waiting.tested;
    }
    return line;
}

std::string words::of(const ReviewCase& waiting) {
    if (waiting.tested == record::Outcome::Pass) {
        return say("Its optical test has passed");
    }
    if (waiting.tested) {
        return waiting.tested == record::Outcome::Fail ? say("Its optical test has failed")
                                                       : say("Its optical test is not complete");
    }
    switch (waiting.reason) {
    case ReviewCase::Reason::UnauthorizedFail: return of(record::Flag::UnauthorizedFail);
    case ReviewCase::Reason::SamePlug:
        return say("Looks like the plug of {}", waiting.otherFace->label + " " + waiting.otherFace->endName);
    default: return of(waiting.line.concern);
    }
}

} // namespace ferrule::workflow
