#include "app/dialogs/tested_link.h"

#include "app/dialogs/pieces.h"
#include "workflow/actions/test_work.h"

namespace ferrule::dialogs {

TestedLink::TestedLink(Session& session, const std::string& label)
    : policy(session.view().policy.links), setup(session.testSetup()),
      whole(workflow::cableToWorkOn(session.job(), label).whole), path(whole.link, policy) {}

record::TestResult TestedLink::resultOf(record::Test test) const {
    const auto found = whole.state.tests.find(test);
    return found == whole.state.tests.end() ? record::TestResult{.missing = path.positions} : found->second;
}

std::string TestedLink::wordsOn(record::Test test) const {
    return whole.state.tests.contains(test) ? words::of(test, resultOf(test), path) : say("Not measured");
}

int TestedLink::wavelengthNm() const {
    return setup.wavelengthNm.value_or(workflow::wavelengthNmOf(whole.link, policy));
}

} // namespace ferrule::dialogs
