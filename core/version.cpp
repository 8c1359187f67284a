#include "core/version.h"

namespace ferrule {

std::string version() {
    return FERRULE_VERSION;
}

} // namespace ferrule
