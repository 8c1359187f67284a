// What the columns of a loss table are called.

#include "core/say.h"
#include "formats/instruments/loss_table.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <regex>

namespace ferrule::formats {
namespace {

constexpr std::array wavelengthsNm{850, 1300, 1310, 1490, 1550, 1625};

const Spellings& lossSpellings() {
    static const Spellings known{
        {translatable("Cable ID"),
         "cableid cable cablelabel cablename cablenumber cableno linkid link label testid identifier "
         "serial serialnumber serialno sn id"},
        {translatable("Position"),
         "position fiberposition fibreposition fiber fibre fibernumber fibrenumber fiberno fibreno fiberid "
         "fibreid pos channel ch strand lane sourcefiber txfiber fromfiber"},
        {translatable("Wavelength"), "wavelengthnm wavelength lambda lambdanm wl wlnm nm"},
        {translatable("Loss"),
         "lossdb loss insertionlossdb insertionloss ildb il measuredlossdb measuredloss attenuationdb "
         "attenuation linkloss linklossdb factorylossdb factoryloss factoryildb factoryil"},
        {translatable("Arrives at"),
         "arrivesat farposition farfiber farendfiber farendposition remotefiber receivedfiber "
         "receivedat rxfiber rxposition tofiber toposition mapsto destinationfiber"},
        {translatable("Polarity"), "polarity polaritytype measuredpolarity detectedpolarity"},
        {translatable("Direction"),
         "direction testdirection dir sourceend launchend fromend testedfrom testend launch end side"},
        {translatable("Time"), "timestamp datetime testtime testedat time"},
        {translatable("Date"), "testdate date"},
        {translatable("Instrument"), "instrument tester meter testerserial instrumentserial"},
        {translatable("Reference"), "referencemethod refmethod"}};
    return known;
}

/// Wide tables have a column of loss per wavelength, per fiber, or for both: "Loss 850", "Loss 0 7".
std::string wideField(const std::string& spelling) {
    static const std::regex shape(
        "(?:(?:f|fiber|fibre|ch|channel|pos|position)0?([1-9]\\d?)(?=\\D|$|850|1[3-6]\\d\\d))?"
        "(insertionloss|loss|il|attenuation)?(?:db)?(?:at)?"
        "(?:(850|1300|1310|1490|1550|1625)(?:nm)?)?"
        "(insertionloss|loss|il|attenuation)?(?:db)?"
        "(?:(?:f|fiber|fibre|ch|channel|pos|position)?0?([1-9]\\d?))?(?:db)?");
    std::smatch parts;
    if (spelling.size() > 40 || !std::regex_match(spelling, parts, shape)) {
        return {};
    }
    const bool saysLoss = parts[2].matched || parts[4].matched;
    const bool isBareNumber = !saysLoss && spelling.find_first_not_of("0123456789") == std::string::npos;
    const int position = std::stoi("0" + parts.str(parts[1].matched ? 1 : 5));
    if (isBareNumber || position > mostPositions || (position == 0 && !parts[3].matched)) {
        return {};
    }
    return fmt::format("Loss {}{}", parts[3].matched ? parts.str(3) : "0",
                       position > 0 ? fmt::format(" {}", position) : "");
}

std::string lossField(std::string spelling) {
    if (auto field = wideField(spelling); !field.empty()) {
        return field;
    }
    const auto direction = takeDirection(spelling);
    Column plain;
    auto field =
        lossSpellings().name(plain, spelling) && plain.field == "Loss" ? "Loss 0" : wideField(spelling);
    if (field.empty() || direction == Direction::FromA) {
        return field;
    }
    if (field == "Loss 0" && direction == Direction::FromB) {
        return "Loss from B";
    }
    return field + (direction == Direction::FromB ? " from B" : " average");
}

/// The field for a numbered wavelength column, such as "Wavelength 2" beside "Loss 2". Empty for other
/// titles.
std::string numberedWavelengthField(const std::string& title) {
    const auto words = wordsIn(title);
    const bool isNumbered = words.size() > 1 && words[1].size() == 1 && parseCount(words[1]);
    return isNumbered && hasWord({words[0]}, {"wavelength", "lambda", "wl"}) ? "Wavelength " + words[1] : "";
}

/// Whether a column holds a connector's return loss. The whole link's return loss (ORL) does not count,
/// because it includes the fiber's backscatter.
bool namesReturnLoss(const std::string& name) {
    const auto words = wordsIn(name);
    return (hasWord(words, {"rl"}) || mentions(squeezed(name), {"returnloss", "reflectance"})) &&
           !hasWord(words, {"optical", "total", "link"});
}

/// "Loss (%)" and "Loss (dB/km)" are no loss in dB.
bool hasOtherUnit(const std::string& title, const std::string& spelling) {
    const auto remark = title.substr(std::min(title.find_last_of("(["), title.size()));
    const bool isRemarkLeftOut = !remark.empty() && squeezed(title) != spelling;
    return mentions(title, {"%", "dB/", "db/"}) ||
           (isRemarkLeftOut && !hasWord(wordsIn(remark), {"db", "decibel", "decibels"}));
}

void nameColumn(Column& column) {
    constexpr std::size_t longestHeading = 20;
    const auto whole = (column.group.size() < longestHeading ? column.group + " " : "") + column.header;
    const bool isNoReading =
        mentions(squeezed(whole), {"limit", "budget", "margin", "max", "result", "status"}) ||
        hasWord(wordsIn(whole), {"min", "orl"});
    // A heading reaches over the columns to its right, which may have names of their own.
    const auto& own = looksLikeReading(column.header) ? whole : column.header;
    if (namesReturnLoss(own) && !isNoReading) {
        column.field = "Return loss";
        column.title = own;
        return;
    }
    for (const auto& [title, spelling] : readingsOf(column)) {
        if (!lossSpellings().name(column, spelling)) {
            column.field =
                numberedWavelengthField(title).empty() ? lossField(spelling) : numberedWavelengthField(title);
        }
        if (column.field.starts_with("Loss") &&
            (isNoReading || mentions(squeezed(whole), {"return"}) || hasOtherUnit(title, spelling))) {
            column.field.clear();
            return;
        }
        if (!column.field.empty()) {
            column.title = title;
            return;
        }
    }
}

void nameLossColumns(std::vector<Column>& columns) {
    // Do not take a row of readings for a header's second row, even though "Fiber" over "1" would make a
    // valid name.
    const bool holdsReadings = std::ranges::any_of(columns, [](const Column& it) {
        const auto value = parseDecimal(it.header);
        return value && *value != std::floor(*value);
    });
    if (!holdsReadings) {
        std::ranges::for_each(columns, nameColumn);
    }
}

} // namespace

Direction takeDirection(std::string& spelling) {
    using enum Direction;
    constexpr std::array<std::pair<std::string_view, Direction>, 19> words{{{"bidirectional", Both},
                                                                            {"average", Both},
                                                                            {"avg", Both},
                                                                            {"reverse", FromB},
                                                                            {"backward", FromB},
                                                                            {"forward", FromA},
                                                                            {"rev", FromB},
                                                                            {"fwd", FromA},
                                                                            {"atob", FromA},
                                                                            {"btoa", FromB},
                                                                            {"atoz", FromA},
                                                                            {"ztoa", FromB},
                                                                            {"end12", FromA},
                                                                            {"end21", FromB},
                                                                            {"az", FromA},
                                                                            {"za", FromB},
                                                                            {"ab", FromA},
                                                                            {"ba", FromB},
                                                                            {"mean", Both}}};
    for (const auto& [word, direction] : words) {
        if (const auto at = spelling.rfind(word); at != std::string::npos) {
            spelling.erase(at, word.size());
            return direction;
        }
    }
    return FromA;
}

const Vocabulary& lossVocabulary() {
    static const auto vocabulary = [] {
        Vocabulary made{"loss table",    lossSpellings().fields(),         {"Loss|Arrives at|Polarity"},
                        nameLossColumns, {"Return loss", notAMeasurement}, {dayFirstStyle, monthFirstStyle}};
        made.hasBlocks = true;
        made.fields.insert(made.fields.begin(), notAMeasurement);
        made.fields.emplace_back(translatable("Loss from B"));
        for (const int wavelengthNm : wavelengthsNm) {
            made.fields.push_back(fmt::format(translatable("Loss {}"), wavelengthNm));
            made.fields.push_back(fmt::format(translatable("Loss {} from B"), wavelengthNm));
        }
        made.fields.emplace_back(translatable("Return loss"));
        made.fields.insert(made.fields.end(), made.styles.begin(), made.styles.end());
        return made;
    }();
    return vocabulary;
}

} // namespace ferrule::formats
