#include "drivers/usb/uvc_protocol.h"

#include "drivers/bytes.h"

#include <map>
#include <utility>

namespace ferrule::drivers::uvc {
namespace {

using Pixels = CameraMode::Pixels;

/// The class-specific interface descriptors in `bytes`, each paired with its subtype.
std::vector<std::pair<unsigned, std::string_view>> classDescriptorsIn(std::string_view bytes) {
    constexpr unsigned ofAnInterface = 0x24;
    std::vector<std::pair<unsigned, std::string_view>> found;
    for (std::size_t size = 0; (size = numberAt(bytes, 0)) > 2 && size <= bytes.size();
         bytes.remove_prefix(size)) {
        if (numberAt(bytes, 1) == ofAnInterface) {
            found.emplace_back(numberAt(bytes, 2), bytes.substr(0, size));
        }
    }
    return found;
}

std::optional<Pixels> rawPixelsOf(std::string_view format) {
    static const std::map<std::string_view, Pixels> byGuid{{"YUY2", Pixels::Yuyv}, {"UYVY", Pixels::Uyvy},
                                                           {"NV12", Pixels::Nv12}, {"Y800", Pixels::Gray},
                                                           {"Y8  ", Pixels::Gray}, {"GREY", Pixels::Gray}};
    const auto found = format.size() > 9 ? byGuid.find(format.substr(5, 4)) : byGuid.end();
    return found == byGuid.end() ? std::nullopt : std::optional(found->second);
}

std::uint32_t shortestIntervalOf(std::string_view frame) {
    constexpr std::size_t list = 26;
    auto shortest = numberAt(frame, 21, 4);
    // A count of 0 stands for a range, whose first value is its shortest.
    for (std::size_t index = 0; index < std::max(numberAt(frame, list - 1), 1U); ++index) {
        const auto interval = numberAt(frame, list + 4 * index, 4);
        if (interval > 0 && (shortest == 0 || interval < shortest)) {
            shortest = interval;
        }
    }
    return shortest;
}

} // namespace

Controls controlsIn(std::string_view descriptors) {
    enum : unsigned { Header = 1, InputTerminal = 2, Sensor = 0x0201, ExposureTime = 1U << 3U };
    Controls controls;
    for (const auto& [subtype, bytes] : classDescriptorsIn(descriptors)) {
        if (subtype == Header) {
            controls.version = static_cast<int>(numberAt(bytes, 3, 2));
        } else if (subtype == InputTerminal && numberAt(bytes, 4, 2) == Sensor &&
                   (numberAt(bytes, 15) & ExposureTime) != 0) {
            controls.terminal = static_cast<int>(numberAt(bytes, 3));
        }
    }
    return controls;
}

std::vector<CameraMode> modesIn(std::string_view descriptors) {
    enum : unsigned { RawFormat = 4, RawFrame = 5, JpegFormat = 6, JpegFrame = 7 };
    std::vector<CameraMode> modes;
    std::optional<Pixels> pixels;
    std::uint32_t format = 0;
    for (const auto& [subtype, bytes] : classDescriptorsIn(descriptors)) {
        if (subtype == RawFormat || subtype == JpegFormat) {
            pixels = subtype == JpegFormat ? Pixels::Jpeg : rawPixelsOf(bytes);
            format = numberAt(bytes, 3);
        } else if (pixels && subtype == (pixels == Pixels::Jpeg ? JpegFrame : RawFrame)) {
            const CameraMode mode{
                *pixels, numberAt(bytes, 5, 2), numberAt(bytes, 7, 2), shortestIntervalOf(bytes),
                format,  numberAt(bytes, 3)};
            if (const auto size = mode.width * mode.height; size > 0 && 2 * size <= largestFrame) {
                modes.push_back(mode);
            }
        }
    }
    return modes;
}

bool isButtonPress(std::string_view packet) {
    constexpr unsigned ofTheStream = 2;
    return packet.size() >= 4 && (numberAt(packet, 0) & 0x0FU) == ofTheStream && packet[2] == 0 &&
           packet[3] == 1;
}

std::size_t payloadBytesOf(std::uint32_t claimed, std::size_t largestPacket) {
    // Some cameras work the size out in 16 bits, and fill the upper half with its sign.
    constexpr std::uint32_t upperHalf = 0xFFFF0000;
    const std::size_t bytes = (claimed & upperHalf) == upperHalf ? claimed & ~upperHalf : claimed;
    return largestPacket > 0 ? std::min(bytes, largestPacket) : bytes;
}

void BulkPayloads::add(std::string_view transfer, Assembler::Time notBefore) {
    if (size_ == 0) {
        began_ = notBefore;
    }
    size_ += transfer.size();
    const bool isTooLarge = size_ > largestFrame;
    if (!isTooLarge) {
        bytes_ += transfer;
    }
    if (transfer.size() < transferBytes() || (payloadBytes_ > 0 && size_ >= payloadBytes_)) {
        assembler_.add(isTooLarge ? std::nullopt : std::optional<std::string_view>(bytes_), began_);
        bytes_.clear();
        size_ = 0;
    }
}

std::size_t BulkPayloads::transferBytes() const {
    // Two transfers are queued at once, and the kernel allows 16 MB in all.
    constexpr std::size_t largestTransfer = std::size_t{7} << 20U;
    constexpr std::size_t piece = std::size_t{1} << 20U;
    return payloadBytes_ > 0 && payloadBytes_ <= largestTransfer ? payloadBytes_ : piece;
}

void Assembler::add(std::optional<std::string_view> payload, Time notBefore) {
    enum : unsigned { FrameId = 1U, EndOfFrame = 2U, Still = 0x20U, InError = 0x40U };
    if (payload && payload->empty()) {
        return;
    }
    const std::size_t header = payload ? numberAt(*payload, 0) : 0;
    if (header < 2 || header > payload->size()) {
        isDamaged_ = lostLast_ = true;
        return;
    }
    const auto flags = numberAt(*payload, 1);
    if (std::exchange(frameId_, flags & FrameId) != (flags & FrameId) && !bytes_.empty()) {
        finish();
        isDamaged_ = lostLast_;
    }
    lostLast_ = false;
    if (bytes_.empty()) {
        // The sensor may have taken the picture up to one frame interval before it was sent.
        began_ = notBefore - std::chrono::microseconds(mode_.interval / 10);
    }
    isDamaged_ = isDamaged_ || (flags & InError) != 0 || bytes_.size() + payload->size() > largestFrame;
    isStill_ = isStill_ || (flags & Still) != 0;
    // A damaged frame keeps only its first payload, which shows that a frame is under way.
    if (!isDamaged_ || bytes_.empty()) {
        bytes_ += payload->substr(header);
    }
    if ((flags & EndOfFrame) != 0 && !bytes_.empty()) {
        finish();
    }
}

void Assembler::finish() {
    // Two JPEG frames that ran together would decode as the first, with the start of another in it.
    const bool isOne = mode_.pixels == Pixels::Jpeg
                           ? bytes_.find("\xFF\xD8\xFF", 2) == std::string::npos || bytes_.find("Exif") < 16
                           : bytes_.size() == mode_.rawBytes();
    // Drop stills: a still may have another size than the stream, and so another scale.
    if (!isStill_) {
        take_(frameOf(mode_, isDamaged_ || !isOne ? std::string_view() : bytes_, began_));
    }
    bytes_.clear();
    isDamaged_ = isStill_ = false;
}

} // namespace ferrule::drivers::uvc
