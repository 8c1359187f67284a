#include "drivers/scope.h"

#include "drivers/folder_scope.h"
#include "drivers/v4l2_scope.h"

namespace ferrule::drivers {

Result<std::unique_ptr<Scope>> makeScope(const std::string& address) {
    const auto colon = address.find(':');
    const auto kind = address.substr(0, colon);
    const auto path = colon == std::string::npos ? "" : address.substr(colon + 1);
    if (kind == "camera") {
        return std::unique_ptr<Scope>(std::make_unique<V4l2Scope>(path));
    }
    if (kind == "folder" && !path.empty()) {
        return std::unique_ptr<Scope>(std::make_unique<FolderScope>(path));
    }
    return Error{"'" + address + "' is no scope; write camera, camera:/dev/videoN or folder:DIR"};
}

} // namespace ferrule::drivers
