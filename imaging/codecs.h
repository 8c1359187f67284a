#pragma once

#include "core/result.h"

#include <opencv2/core/mat.hpp>

#include <cstdint>
#include <optional>
#include <string_view>

namespace ferrule::imaging {

/// Why a picture of this size is refused, if it is. Asked before any pixel is decoded.
[[nodiscard]] std::optional<Error> refusalOfSize(std::int64_t width, std::int64_t height);

Result<cv::Mat1b> decodeJpeg(std::string_view file);
Result<cv::Mat1b> decodePng(std::string_view file);

} // namespace ferrule::imaging
