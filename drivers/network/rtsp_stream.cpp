#include "drivers/camera.h"
#include "drivers/network/ffmpeg.h"
#include "drivers/network/stream_reading.h"

#include <cmath>

namespace ferrule::drivers {
namespace {

/// FFmpeg frees each of its objects through the address of the pointer to it.
template <typename Object>
struct FfmpegDeleter {
    void (*free)(Object**) = nullptr;
    void operator()(Object* object) const { free(&object); }
};

template <typename Object>
using FfmpegOwned = std::unique_ptr<Object, FfmpegDeleter<Object>>;

template <typename Object>
FfmpegOwned<Object> ownedBy(void (*free)(Object**), Object* object) {
    if (object == nullptr) {
        throw std::bad_alloc();
    }
    return {object, {free}};
}

std::string rtspTroubleOf(int status) {
    switch (status) {
    case AVERROR_HTTP_UNAUTHORIZED:
    case AVERROR_HTTP_FORBIDDEN: return trouble::wrongLogin();
    case AVERROR_HTTP_BAD_REQUEST:
    case AVERROR_HTTP_NOT_FOUND: return trouble::noStream();
    case AVERROR_HTTP_OTHER_4XX:
    case AVERROR_HTTP_SERVER_ERROR: return trouble::streamRefused();
    case AVERROR(EPROTONOSUPPORT): return say("it does not offer RTSP over TCP; try its MJPEG address");
    default: return trouble::noAnswer();
    }
}

class RtspReader {
public:
    RtspReader(const StreamListener& listener, std::stop_token stop)
        : listener_(listener), stop_(std::move(stop)) {}
    RtspReader(const RtspReader&) = delete;
    RtspReader& operator=(const RtspReader&) = delete;
    /// Forgets the stop request, so that closing can still send TEARDOWN. A scope that serves one viewer
    /// would otherwise stay taken for a while.
    ~RtspReader() { stop_ = {}; }

    void connect(const std::string& url) {
        AVDictionary* options = nullptr;
        // Over UDP a packet can be lost unnoticed, and the decoder would then paint over what it held.
        ffmpeg_.setOption(&options, "rtsp_transport", "tcp", 0);
        ffmpeg_.setOption(&options, "protocol_whitelist", "tcp", 0);
        ffmpeg_.setOption(&options, "allowed_media_types", "video", 0);
        const auto patience = std::chrono::microseconds(streamPatience).count();
        ffmpeg_.setOption(&options, "timeout", std::to_string(patience).c_str(), 0);
        auto* input = ownedBy(ffmpeg_.closeInput, ffmpeg_.newInput()).release();
        input->interrupt_callback = {
            [](void* stop) { return static_cast<std::stop_token*>(stop)->stop_requested() ? 1 : 0; }, &stop_};
        // This frees the input if it fails.
        const int status = ffmpeg_.openInput(&input, url.c_str(), ffmpeg_.findFormat("rtsp"), &options);
        ffmpeg_.freeOptions(&options);
        if (status < 0) {
            throw Failure(rtspTroubleOf(status));
        }
        input_ = ownedBy(ffmpeg_.closeInput, input);
        if (input->nb_streams == 0) {
            throw Failure(trouble::noStream());
        }
        if (video().codecpar->codec_id != AV_CODEC_ID_MJPEG) {
            openDecoder();
        }
    }

    void read() {
        const auto packet = ownedBy(ffmpeg_.freePacket, ffmpeg_.newPacket());
        while (!stop_.stop_requested()) {
            ffmpeg_.clearPacket(packet.get());
            if (ffmpeg_.readPacket(input_.get(), packet.get()) < 0) {
                throw Failure(trouble::streamEnded());
            }
            if (packet->stream_index != video().index) {
                continue;
            }
            if (decoder_) {
                decode(*packet);
            } else {
                const std::string_view file(reinterpret_cast<const char*>(packet->data), packet->size);
                listener_.onFrame(frameOf({CameraMode::Pixels::Jpeg}, file, {}), stampOf(packet->pts));
            }
        }
    }

private:
    [[nodiscard]] const AVStream& video() const { return *input_->streams[0]; }

    void openDecoder() {
        const auto id = video().codecpar->codec_id;
        const auto* codec = id == AV_CODEC_ID_H264 ? ffmpeg_.findCodec(id) : nullptr;
        if (codec == nullptr) {
            throw Failure(say("its video is neither MJPEG nor H.264; set it to one of those"));
        }
        decoder_ = ownedBy(ffmpeg_.freeDecoder, ffmpeg_.newDecoder(codec));
        constexpr std::int64_t mostPixels = 32'000'000;
        decoder_->max_pixels = mostPixels;
        decoder_->err_recognition = AV_EF_EXPLODE;
        if (ffmpeg_.setUpDecoder(decoder_.get(), video().codecpar) < 0 ||
            ffmpeg_.openDecoder(decoder_.get(), codec, nullptr) < 0) {
            throw Failure(say("its video cannot be decoded; try its MJPEG address"));
        }
    }

    /// Each picture builds on the one before. So after any damage none is used until the next key frame.
    void decode(const AVPacket& packet) {
        if (ffmpeg_.sendPacket(decoder_.get(), &packet) < 0) {
            isIntact_ = false;
        }
        while (ffmpeg_.receivePicture(decoder_.get(), picture_.get()) == 0) {
            const bool isDamaged =
                picture_->decode_error_flags != 0 || (picture_->flags & AV_FRAME_FLAG_CORRUPT) != 0;
            isIntact_ = !isDamaged && (isIntact_ || picture_->key_frame != 0);
            if (isIntact_) {
                listener_.onFrame(brightnessOf(*picture_), stampOf(picture_->pts));
            }
        }
    }

    [[nodiscard]] Result<Frame, ScopeError> brightnessOf(const AVFrame& picture) const {
        const auto* pixels = ffmpeg_.describePixels(static_cast<AVPixelFormat>(picture.format));
        if (pixels == nullptr || pixels->comp[0].depth != 8 || (pixels->flags & AV_PIX_FMT_FLAG_RGB) != 0) {
            throw Failure(say("its video cannot be decoded; try its MJPEG address"));
        }
        const CameraMode mode{.pixels = CameraMode::Pixels::Gray,
                              .width = static_cast<std::size_t>(picture.width),
                              .height = static_cast<std::size_t>(picture.height),
                              .stride = static_cast<std::size_t>(picture.linesize[0])};
        return frameOf(mode, {reinterpret_cast<const char*>(picture.data[0]), mode.stride * mode.height}, {});
    }

    [[nodiscard]] StreamListener::Stamp stampOf(std::int64_t ticks) const {
        const double seconds = static_cast<double>(ticks) * av_q2d(video().time_base);
        constexpr double tenYears = 3e8; // A larger stamp is nonsense, and would overflow as a time.
        if (ticks == AV_NOPTS_VALUE || !std::isfinite(seconds) || std::abs(seconds) > tenYears) {
            return std::nullopt;
        }
        return std::chrono::round<std::chrono::microseconds>(std::chrono::duration<double>(seconds));
    }

    const Ffmpeg& ffmpeg_ = Ffmpeg::loaded();
    const StreamListener& listener_;
    std::stop_token stop_;
    FfmpegOwned<AVFormatContext> input_;
    FfmpegOwned<AVCodecContext> decoder_; ///< Null for MJPEG, whose frames are kept as the files they are.
    FfmpegOwned<AVFrame> picture_ = ownedBy(ffmpeg_.freePicture, ffmpeg_.newPicture());
    bool isIntact_ = false;
};

} // namespace

void readRtspStream(const StreamAddress& address, const StreamListener& listener,
                    const std::stop_token& stop) {
    RtspReader reader(listener, stop);
    reader.connect(address.url);
    listener.onConnected();
    reader.read();
}

} // namespace ferrule::drivers
