#include "formats/instruments/instrument_words.h"

#include "core/text.h"
#include "formats/table/cell_times.h"
#include "formats/table/cell_values.h"
#include "formats/table/letters.h"

#include <algorithm>

namespace ferrule::formats {
namespace {

/// Whether the name is of a figure that cannot show a bad link, such as corrected errors, which grow on every
/// healthy link, or transmitted power.
bool namesHarmlessFigure(const std::string& name, const std::vector<std::string>& words) {
    const bool isCorrected = mentions(name, {"corrected", "correctable"}) && !mentions(name, {"uncorr"});
    return isCorrected || hasWord(words, {"raw", "ref", "tx", "xmit", "out", "output"}) ||
           name.starts_with("reference") ||
           mentions(name, {"expected", "planned", "supply", "consum", "class", "histogram", "relay",
                           "constraint", "downtime", "amberversion"});
}

} // namespace

std::vector<std::string> wordsIn(std::string_view name) {
    std::vector<std::string> words;
    char before = ' ';
    for (std::size_t index = 0; index < std::min(name.size(), longestName); ++index) {
        const char letter = name[index];
        const char next = index + 1 < name.size() ? name[index + 1] : ' ';
        const bool wasLetter = isUpper(before) || isLower(before);
        const bool isUnit =
            (before == 'd' && letter == 'B') || ((before == 'm' || before == 'u') && letter == 'W');
        const bool startsWord = (isUpper(letter) && isLower(before) && !isUnit) ||
                                (isUpper(letter) && isUpper(before) && isLower(next));
        const bool isLetter = isUpper(letter) || isLower(letter);
        if ((isDigit(letter) && !isDigit(before)) || (isLetter && (!wasLetter || startsWord))) {
            words.emplace_back();
        }
        if (isDigit(letter) || isLetter) {
            words.back() += lowerCase({&letter, 1});
        }
        before = letter;
    }
    return words;
}

bool hasWord(const std::vector<std::string>& words, std::initializer_list<std::string_view> wanted) {
    return std::ranges::any_of(words, [&](const std::string& word) { return isAmong(word, wanted); });
}

bool looksLikeReading(const std::string& cell) {
    const auto text = lowerCase(cell.substr(0, longestName));
    const auto firstDigit = text.find_first_of("0123456789");
    if (firstDigit == std::string::npos) {
        return isAmong(squeezed(text), {"inf", "infinity", "infdbm"});
    }
    const bool isAddress =
        std::ranges::count(text, '.') == 3 && text.find_first_not_of("0123456789.") == std::string::npos;
    if (!squeezed(text.substr(0, firstDigit)).empty() || text.starts_with("0x") || mentions(text, {":"}) ||
        isAddress) {
        return false;
    }
    // "1/1", "2026-03-01" and "12-4" are names or dates, but "0.45/5.2" and "1e-9" are readings.
    const auto mark = text.find_first_of("/-", firstDigit);
    const bool isName = mark != std::string::npos && text.find_first_not_of("0123456789") == mark;
    return !isName && (!parseTime(cell) || parseDecimal(cell));
}

bool meansNoLight(const std::string& cell) {
    return isAmong(squeezed(cell),
                   {"ol", "over", "overrange", "nolight", "nosignal", "dark", "open", "inf", "los", "lo"});
}

bool namesMeasurement(std::string_view name) {
    const auto words = wordsIn(name);
    return mentions(squeezed(name), {"loss", "atten", "error", "flap", "down", "recover", "power", "dbm",
                                     "uncorr", "reflect"}) ||
           hasWord(words, {"il", "rl", "orl", "err", "errs", "ber", "crc", "fcs", "pwr", "db", "bad"});
}

bool isOrdinaryName(std::string_view name) {
    const auto plain = squeezed(name);
    const auto words = wordsIn(name);
    if (namesMeasurement(name)) {
        return namesHarmlessFigure(plain, words);
    }
    return namesHarmlessFigure(plain, words) ||
           mentions(plain, {"operator",   "technician", "user",       "testedby",   "note",      "comment",
                            "remark",     "descr",      "temp",       "volt",       "vcc",       "bias",
                            "humid",      "firmware",   "version",    "length",     "distance",  "delay",
                            "project",    "customer",   "site",       "location",   "building",  "floor",
                            "room",       "hall",       "rack",       "cabinet",    "panel",     "guid",
                            "vlan",       "mtu",        "byte",       "octet",      "packet",    "pkts",
                            "frames",     "rcvdata",    "discard",    "drop",       "serial",    "model",
                            "vendor",     "maker",      "calib",      "battery",    "supported", "enabled",
                            "admin",      "capab",      "duration",   "date",       "time",      "batch",
                            "wavelength", "label",      "name",       "type",       "connector", "address",
                            "standard",   "throughput", "utiliz",     "channels",   "adapters",  "splices",
                            "refraction", "coresize",   "fibercount", "lastchange", "rxok"}) ||
           plain.ends_with("sn") ||
           hasWord(words, {"job",   "lot", "order", "sn",   "pn", "fw",  "mac", "ip",  "by",  "tech", "crew",
                           "shift", "fec", "rev",   "side", "po", "ttl", "vl",  "bps", "pps", "drp",  "ovr"});
}

std::optional<bool> parseVerdict(const std::string& cell) {
    const auto word = squeezed(cell);
    // Testers put a star behind a pass that is within their own uncertainty.
    const bool isMarginal =
        word.starts_with("pass") && (cell.ends_with('*') || mentions(word, {"warn", "margin"}));
    if (isMarginal || word.starts_with("fail") || word.starts_with("warn") || word.starts_with("bad") ||
        word.starts_with("fault") || word.starts_with("wrong") || word.starts_with("errdisable") ||
        isAmong(word,
                {"f",     "ng",       "nok",      "notok",          "nogo",     "marginal",  "alarm",
                 "error", "reject",   "rejected", "critical",       "degraded", "unhealthy", "broken",
                 "dirty", "mismatch", "miswired", "nichtbestanden", "fehler",   "echec",     "fallo"}) ||
        isAmong(cell, {"✗", "✘", "❌", "Échec", "ÉCHEC", "不合格"})) {
        return false;
    }
    if (word.starts_with("noissue") || isAmong(cell, {"✓", "✔"}) ||
        isAmong(word, {"p", "pass", "passed", "ok", "okay", "good", "go", "normal", "healthy", "accepted",
                       "success", "complete", "completed", "done", "match"})) {
        return true;
    }
    return std::nullopt;
}

std::optional<bool> parseSwitch(const std::string& cell) {
    const auto word = squeezed(cell);
    if (isAmong(word, {"on", "1", "yes", "y", "true"})) {
        return true;
    }
    return isAmong(word, {"off", "0", "no", "n", "false", "none"}) ? std::optional(false) : std::nullopt;
}

} // namespace ferrule::formats
