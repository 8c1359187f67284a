#include "imaging/codecs.h"

#include <opencv2/core.hpp>

#include <array>
#include <csetjmp>
#include <cstdio>

// clang-format off: libjpeg's headers need <cstdio> first, and this order
#include <jerror.h>
#include <jpeglib.h>
// clang-format on

namespace ferrule::imaging {
namespace {

/// Uses libjpeg's own interface: TurboJPEG keeps only a file's first warning, so a harmless one would hide
/// that the rest of the picture is missing.
class JpegReader {
public:
    JpegReader() {
        codec_.err = jpeg_std_error(&errors_);
        errors_.error_exit = giveUp;
        errors_.emit_message = weighMessage;
        jpeg_create_decompress(&codec_);
        codec_.client_data = this;
        progress_.progress_monitor = limitScans;
        codec_.progress = &progress_;
    }
    JpegReader(const JpegReader&) = delete;
    JpegReader& operator=(const JpegReader&) = delete;
    ~JpegReader() { jpeg_destroy_decompress(&codec_); }

    Result<ColorPicture> read(std::string_view file, Colors colors) {
        // libjpeg's error handler must not return. Nothing with a destructor is alive when it jumps here.
        if (setjmp(escape_) != 0) {
            return error();
        }
        jpeg_mem_src(&codec_, reinterpret_cast<const unsigned char*>(file.data()), file.size());
        jpeg_read_header(&codec_, TRUE);
        if (auto refusal = refusalOfSize(codec_.image_width, codec_.image_height)) {
            return *refusal;
        }
        const auto stored = codec_.jpeg_color_space;
        const bool inColor = colors == Colors::Keep && (stored == JCS_YCbCr || stored == JCS_RGB);
        codec_.out_color_space = inColor ? stored : JCS_GRAYSCALE;
        codec_.do_fancy_upsampling = FALSE; // The color is halved again.
        jpeg_start_decompress(&codec_);
        const auto height = static_cast<int>(codec_.output_height);
        if (codec_.out_color_space == JCS_YCbCr) {
            readInStrips(height);
        } else {
            readRows(height);
            picture_ = inColor ? fromRgb(rows_, colors) : ColorPicture(rows_);
        }
        jpeg_finish_decompress(&codec_);
        return picture_;
    }

private:
    void readRows(int count) {
        rows_.create(count, static_cast<int>(codec_.output_width), CV_8UC(codec_.output_components));
        for (int index = 0; index < count; ++index) {
            auto* row = rows_.ptr(index);
            jpeg_read_scanlines(&codec_, &row, 1);
        }
    }

    /// A strip fits in the processor's cache, where all of a large picture's color would not.
    void readInStrips(int height) {
        constexpr int stripHeight = 16;
        picture_.gray.create(height, static_cast<int>(codec_.output_width));
        picture_.color.create(height / 2, picture_.gray.cols / 2);
        for (int top = 0; top < height; top += stripHeight) {
            const int bottom = std::min(top + stripHeight, height);
            readRows(bottom - top);
            cv::extractChannel(rows_, picture_.gray.rowRange(top, bottom), 0);
            if (const auto color = halved(rows_); !color.empty()) {
                color.copyTo(picture_.color.rowRange(top / 2, bottom / 2));
            }
        }
    }

    Error error() {
        if (errors_.msg_code == JWRN_JPEG_EOF) {
            return {"the JPEG file is cut off"};
        }
        std::array<char, JMSG_LENGTH_MAX> message{};
        errors_.format_message(reinterpret_cast<j_common_ptr>(&codec_), message.data());
        return {std::string("the JPEG file is damaged or of an unusual kind (") + message.data() + ")"};
    }

    [[noreturn]] static void giveUp(j_common_ptr codec) {
        std::longjmp(static_cast<JpegReader*>(codec->client_data)->escape_, 1);
    }

    static void weighMessage(j_common_ptr codec, int level) {
        // Cameras pad their files. Any other warning about the data means invented pixels.
        const int code = codec->err->msg_code;
        const bool harmless = code == JWRN_EXTRANEOUS_DATA || code == JWRN_JFIF_MAJOR ||
                              code == JWRN_ADOBE_XFORM || code == JWRN_NOT_SEQUENTIAL;
        if (level < 0 && !harmless) {
            giveUp(codec);
        }
    }

    static void limitScans(j_common_ptr codec) {
        constexpr int mostScans = 100;
        if (static_cast<JpegReader*>(codec->client_data)->codec_.input_scan_number > mostScans) {
            ERREXIT1(codec, JERR_BAD_SCAN_SCRIPT, mostScans);
        }
    }

    jpeg_decompress_struct codec_{};
    jpeg_error_mgr errors_{};
    jpeg_progress_mgr progress_{};
    std::jmp_buf escape_{};
    cv::Mat rows_;
    ColorPicture picture_;
};

} // namespace

Result<ColorPicture> decodeJpeg(std::string_view file, Colors colors) {
    return JpegReader().read(file, colors);
}

} // namespace ferrule::imaging
