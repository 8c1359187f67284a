#pragma once

#include "record/plan.h"

/// What cannot work in a planned link, in words. None of it keeps a row out of the plan.
namespace ferrule::workflow {

/// Of a plug that goes into a module.
[[nodiscard]] std::vector<std::string> faultsAtModule(const record::Link& link, const record::Cable& cable,
                                                      const record::End& end);

/// Of two plugs that meet at a panel. Empty if they can mate.
[[nodiscard]] std::string whyNoJoint(const record::End& one, const record::End& other);

} // namespace ferrule::workflow
