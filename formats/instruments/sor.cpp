// Ferrule has its own SOR reader because Debian 12 packages no library for OTDR traces.

#include "formats/instruments/sor.h"

#include "core/say.h"
#include "core/text.h"
#include "formats/table/letters.h"
#include "formats/table/text_encoding.h"

#include <algorithm>
#include <array>
#include <map>

namespace ferrule::formats {
namespace {

using namespace std::string_view_literals;

constexpr auto signature = "Map\0"sv;
constexpr double metersATickInVacuum = 0.0299792458;

/// Reads the little-endian fields of one block in order. Reading past the block's end throws Failure.
class Fields {
public:
    Fields(std::string name, std::string_view bytes) : name_(std::move(name)), bytes_(bytes) {}

    std::string_view bytes(std::size_t count) {
        if (count > bytes_.size()) {
            throw Failure(say("its {} block ends too soon", name_));
        }
        const auto taken = bytes_.substr(0, count);
        bytes_.remove_prefix(count);
        return taken;
    }

    template <typename Number>
    Number next() {
        std::uint32_t value = 0;
        const auto taken = bytes(sizeof(Number));
        for (auto byte = taken.rbegin(); byte != taken.rend(); ++byte) {
            value = value << 8U | static_cast<unsigned char>(*byte);
        }
        return static_cast<Number>(value);
    }

    std::string_view rawText() {
        const auto length = std::min(bytes_.find('\0'), bytes_.size());
        return bytes(length + 1).substr(0, length);
    }

    std::string text() {
        const auto raw = onOneLine(std::string(rawText().substr(0, longestName / 4)));
        const auto decoded = decodeText(raw);
        const auto text = printable(trimmed(decoded ? decoded->utf8 : raw));
        return text == "0" ? "" : text;
    }

    [[nodiscard]] std::size_t left() const { return bytes_.size(); }

private:
    std::string name_;
    std::string_view bytes_;
};

/// CRC-16/CCITT-FALSE
std::uint16_t checksumOf(std::string_view bytes) {
    unsigned sum = 0xFFFF;
    for (const char byte : bytes) {
        sum ^= static_cast<unsigned>(static_cast<unsigned char>(byte)) << 8U;
        for (int bit = 0; bit < 8; ++bit) {
            sum = (sum << 1U ^ ((sum & 0x8000U) != 0 ? 0x1021U : 0U)) & 0xFFFFU;
        }
    }
    return static_cast<std::uint16_t>(sum);
}

/// Makers store 0, or a marker that no fiber can reach, for what they did not measure.
std::optional<double> recorded(std::int64_t thousandths) {
    constexpr int beyondAnyFiber = 200'000;
    return thousandths == 0 || std::abs(thousandths) > beyondAnyFiber
               ? std::nullopt
               : std::optional(static_cast<double>(thousandths) / 1000);
}

std::optional<double> recordedShort(std::int16_t thousandths) {
    return thousandths <= -INT16_MAX ? std::nullopt : recorded(thousandths);
}

class SorReader {
public:
    explicit SorReader(std::string_view file) : file_(file), isSecond_(file.starts_with(signature)) {}

    Trace read() {
        readMap();
        readSettings(block("FxdParams"));
        readGeneral(block("GenParams"));
        if (blocks_.contains("SupParams")) {
            readSupplier(block("SupParams"));
        }
        if (blocks_.contains("DataPts")) {
            readPoints(block("DataPts"));
        } else {
            trace_.oddities.emplace_back(say("It has no data points"));
        }
        if (blocks_.contains("KeyEvents")) {
            readEvents(block("KeyEvents"));
        } else {
            trace_.oddities.emplace_back(say("It has no events"));
        }
        checkSum();
        return std::move(trace_);
    }

private:
    void readMap() {
        Fields map("Map", file_.substr(isSecond_ ? signature.size() : 0));
        trace_.version = map.next<std::uint16_t>();
        if (trace_.version / 100 != (isSecond_ ? 2 : 1)) {
            throw Failure(say("it is in version {} of the format, not 1 or 2", trace_.version / 100));
        }
        std::size_t offset = map.next<std::uint32_t>();
        for (int count = map.next<std::uint16_t>(); count > 1; --count) {
            const auto name = map.rawText();
            map.bytes(2);
            const std::size_t size = map.next<std::uint32_t>();
            if (offset + size > file_.size()) {
                throw Failure(say("it is cut off: its {} block should end at byte {}, but it has {}",
                                  printable(name.substr(0, 40)), offset + size, file_.size()));
            }
            auto bytes = file_.substr(offset, size);
            offset += size;
            bytes.remove_prefix(isSecond_ && bytes.starts_with(name) ? std::min(name.size() + 1, size) : 0);
            blocks_.try_emplace(trimmed(name), bytes);
        }
        if (offset < file_.size()) {
            trace_.oddities.push_back(sayCounted("{} byte follows its end", "{} bytes follow its end",
                                                 static_cast<std::int64_t>(file_.size() - offset)));
        }
    }

    Fields block(const std::string& name) {
        if (!blocks_.contains(name)) {
            throw Failure(say("it has no {} block", name));
        }
        return {name, blocks_[name]};
    }

    [[nodiscard]] double meters(double ticks) const {
        return ticks * metersATickInVacuum / trace_.groupIndex;
    }
    [[nodiscard]] std::size_t inSecond(std::size_t bytes) const { return isSecond_ ? bytes : 0; }

    void readSettings(Fields fields) {
        if (const auto seconds = fields.next<std::uint32_t>(); seconds > 0) {
            trace_.takenS = seconds;
        }
        fields.bytes(2);
        // The wavelength is in tenths of a nanometer, though some makers store whole nanometers.
        const int actual = fields.next<std::uint16_t>();
        constexpr int longestNm = 2000;
        actualNm_ = actual > longestNm ? actual / 10 : actual;
        fields.bytes(4 + inSecond(4));
        const std::size_t widths = fields.next<std::uint16_t>();
        Fields pulses("FxdParams", fields.bytes(2 * widths));
        Fields spacings("FxdParams", fields.bytes(4 * widths));
        fields.bytes(4 * widths);
        const auto index = fields.next<std::uint32_t>() / 100'000.0;
        constexpr double usualIndex = 1.468;
        trace_.groupIndex = index >= 1 && index <= 2 ? index : usualIndex;
        if (trace_.groupIndex != index) {
            trace_.oddities.push_back(say("Its group index is {}; {} is used", index, usualIndex));
        }
        if (widths > 0) {
            trace_.pulseNs = pulses.next<std::uint16_t>();
            trace_.stepM = meters(spacings.next<std::uint32_t>() / 10'000.0);
        }
        if (widths > 1) {
            trace_.oddities.push_back(say("Of its {} pulse widths, only the first is drawn", widths));
        }
        fields.bytes(2 + 4 + inSecond(2) + 4 + inSecond(4));
        trace_.firstPointM = -meters(fields.next<std::int32_t>());
    }

    void readGeneral(Fields fields) {
        fields.bytes(2);
        trace_.cableId = fields.text();
        trace_.fiberId = fields.text();
        fields.bytes(inSecond(2));
        const int nominal = fields.next<std::uint16_t>();
        if (nominal > 0 || actualNm_ > 0) {
            trace_.wavelengthNm = nominal > 0 ? nominal : actualNm_;
        }
        fields.rawText(); // The two locations and the cable's code.
        fields.rawText();
        fields.rawText();
        fields.bytes(2);
        trace_.launchM = meters(fields.next<std::int32_t>());
        trace_.firstPointM -= trace_.launchM;
    }

    void readSupplier(Fields fields) {
        trace_.maker = fields.text();
        trace_.model = fields.text();
        trace_.serial = fields.text();
        constexpr std::array<std::pair<std::string_view, std::string_view>, 8> makers{
            {{"anritsu", "Anritsu"},
             {"noyes", "Noyes"},
             {"exfo", "EXFO"},
             {"hewlett", "HP"},
             {"fibercloud", "FiberCloud"},
             {"viavi", "Viavi"},
             {"wavetek", "Wavetek"},
             {"yokogawa", "Yokogawa"}}};
        for (const auto& [word, name] : makers) {
            if (lowerCase(trace_.maker).find(word) != std::string::npos) {
                trace_.maker = name;
                return;
            }
        }
        // EXFO leaves the maker field to the owner, so look for its own block. Do this last, because EXFO's
        // software adds that block to other makers' files too.
        if (std::ranges::any_of(blocks_, [](const auto& it) { return it.first.starts_with("Exfo"); })) {
            trace_.maker = "EXFO";
        }
    }

    void readPoints(Fields fields) {
        fields.bytes(4);
        const int groups = fields.next<std::uint16_t>();
        for (int group = 0; group < groups; ++group) {
            const std::size_t count = fields.next<std::uint32_t>();
            const float scale = static_cast<float>(fields.next<std::uint16_t>()) / -1e6F;
            Fields values("DataPts", fields.bytes(2 * count));
            trace_.points += count;
            while (group == 0 && values.left() > 0) {
                trace_.levelsDb.push_back(scale * static_cast<float>(values.next<std::uint16_t>()));
            }
        }
    }

    void readEvents(Fields fields) {
        for (int count = fields.next<std::uint16_t>(); count > 0; --count) {
            fields.bytes(2);
            auto& event = trace_.events.emplace_back(TraceEvent{meters(fields.next<std::int32_t>())});
            event.slopeDbPerKm = recordedShort(fields.next<std::int16_t>());
            event.lossDb = recordedShort(fields.next<std::int16_t>());
            event.reflectanceDb = recorded(fields.next<std::int32_t>());
            const auto code = fields.bytes(8);
            event.reflects = code[0] != '0';
            event.saturated = code[0] == '2';
            event.isEnd = code[1] == 'E' || code[1] == 'D';
            fields.bytes(inSecond(20));
            fields.rawText();
        }
        constexpr std::size_t summaryBytes = 14;
        if (fields.left() >= summaryBytes) {
            trace_.totalLossDb = recorded(fields.next<std::int32_t>());
            trace_.totalFromM = meters(fields.next<std::int32_t>());
            fields.bytes(4);
            trace_.returnLossDb = recorded(fields.next<std::uint16_t>());
        }
    }

    void checkSum() {
        const auto stored = blocks_["Cksum"];
        const auto sum = stored.size() < 2 ? 0 : Fields("Cksum", stored).next<std::uint16_t>();
        if (sum == 0) {
            trace_.oddities.emplace_back(say("It has no checksum"));
        } else if (sum == checksumOf(file_.substr(0, stored.data() - file_.data()))) {
            trace_.checksum = Trace::Checksum::Right;
        } else {
            trace_.checksum = Trace::Checksum::Wrong;
            trace_.oddities.emplace_back(say("Its checksum does not match, as with most makers"));
        }
    }

    std::string_view file_;
    bool isSecond_;
    std::map<std::string, std::string_view> blocks_;
    int actualNm_ = 0;
    Trace trace_;
};

} // namespace

bool looksLikeSor(std::string_view file) {
    // Version 1 has no signature. It starts with its version, the map's size, the count of blocks and the
    // first block's name.
    constexpr std::size_t firstName = 8;
    return file.starts_with(signature) ||
           (file.size() > firstName && file[1] == 0 &&
            file.substr(firstName, 300).find("Params\0"sv) != std::string::npos);
}

Result<Trace> readSor(std::string_view file) {
    try {
        return SorReader(file).read();
    } catch (const Failure& failure) {
        return Error{say("OTDR trace: {}", failure.what())};
    }
}

} // namespace ferrule::formats
