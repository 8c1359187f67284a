#include "app/dialogs/pieces.h"
#include "core/text.h"
#include "workflow/queries/label_match.h"

// What a scan from a keyboard, a serial line or a camera leads to.
namespace ferrule::dialogs {
namespace {

/// The meaning of a text that matches several cables.
constexpr const char* severalCables = "?";

/// The cable's label or the person's name that `text` stands for. Empty if there is none, and `ifSeveral` if
/// several cables match.
std::string meaningOf(const Session& session, const std::string& text,
                      const std::string& ifSeveral = severalCables) {
    if (const auto wearer = workflow::wearerOf(session.job(), text)) {
        return wearer->name;
    }
    try {
        const auto match = workflow::matchLabelOrTrunk(session.job(), text);
        if (match && match->isWholeTrunk) {
            return match->cable.cable().trunk;
        }
        return match ? match->cable.cable().label : "";
    } catch (const Failure&) {
        return ifSeveral;
    }
}

Row layoutRow(const std::string& meaning, const drivers::ScannerSetup& setup, const drivers::Scan& scan) {
    return {meaning,
            setup.layout == "same" ? say("As it was typed")
                                   : say("If the scanner is set to '{}'", setup.layout),
            [=](Session& session) {
                session.shift().peripherals().setScanner(setup);
                enterText(session, setup.labelOf(scan));
            }};
}

/// The cables that the same keys spell under other layouts.
std::vector<Row> otherReadings(const Session& session, const drivers::Scan& scan,
                               const std::string& meaning) {
    auto setup = session.shift().peripherals().scanner();
    std::set<std::string> texts{folded(setup.labelOf(scan))};
    std::set<std::string> meanings{"", meaning};
    std::vector<Row> rows;
    for (const auto* layout : drivers::scannerLayouts) {
        setup.layout = layout;
        const auto text = setup.labelOf(scan);
        if (!texts.insert(folded(text)).second) {
            continue;
        }
        if (const auto other = meaningOf(session, text, {}); meanings.insert(other).second) {
            rows.push_back(layoutRow(other, setup, scan));
        }
    }
    return rows;
}

/// Asks which label was meant if the scanned keys spell another cable under another keyboard layout, so that
/// the wrong cable is never opened silently. Returns whether it asked.
bool asksForLayout(Session& session, const drivers::Scan& scan, const std::string& meaning) {
    auto setup = session.shift().peripherals().scanner();
    if (scan.keys.empty() || (!setup.layout.empty() && !meaning.empty())) {
        return false;
    }
    const auto text = setup.labelOf(scan);
    Dialog dialog{say("Which label was it?"), say("The scanner may be set to another keyboard layout.")};
    dialog.rows = otherReadings(session, scan, meaning);
    if (dialog.rows.empty()) {
        return false;
    }
    setup.layout = "same";
    dialog.rows.push_back(
        meaning.empty() || meaning == severalCables
            ? Row{text, say("Not in the plan"), [text](Session& it) { enterText(it, text); }}
            : layoutRow(meaning, setup, scan));
    session.perform([&](Session& it) {
        it.stack().close();
        if (!it.view().person.empty()) {
            it.station().leavePlug(); // The next picture must not go to the previous cable.
        }
        shows(dialog)(it);
    });
    return true;
}

Dialog legsToTest(Session& session, const std::string& trunk) {
    Dialog dialog{trunk, say("Which leg?")};
    for (const auto& leg : workflow::legsOf(session.job(), trunk)) {
        const auto& cable = leg.cable();
        dialog.rows.push_back({say("Leg {}", cable.leg),
                               joined({cable.isSpare ? say("Spare") : leg.whole.link.label,
                                       words::ofLevel(leg.whole.state.level)}),
                               opens(tests, cable.label)});
    }
    return dialog;
}

void openScanned(Session& session, const std::string& text) {
    const auto& view = session.view();
    const bool isTesting = !view.person.empty() && view.bookmark.mode == workflow::Mode::Tests;
    const auto match = isTesting ? workflow::matchLabelOrTrunk(session.job(), text) : std::nullopt;
    if (match && !match->cable.isLoosePart()) {
        session.station().leavePlug();
        const auto& cable = match->cable.cable();
        (match->isWholeTrunk ? opens(legsToTest, cable.trunk) : opens(tests, cable.label))(session);
        return;
    }
    session.station().enter(text);
    offerBinding(session, text);
}

} // namespace

void enterText(Session& session, const std::string& text) {
    if (session.hasStep()) {
        throw Failure(say("wait for the files, or stop them, and scan again"));
    }
    if (offersToJoin(session, text)) {
        return;
    }
    session.stack().close();
    session.perform([&](Session& it) { openScanned(it, text); });
}

void submitText(Session& session, int serial, const std::string& text) {
    const auto shown = session.shown();
    const auto* prompt = shown.body<Prompt>();
    if (prompt == nullptr || serial != shown.serial) {
        return;
    }
    // A keypad has no letters, so text with letters came from the scanner.
    const bool hasLetters = std::ranges::any_of(text, [](char it) { return it > '9'; });
    if (prompt->keys == Prompt::Keys::Digits && hasLetters) {
        enterText(session, text);
    } else {
        session.perform([&](Session& it) { prompt->onText(it, text); });
    }
}

void takeScan(Session& session, const drivers::Scan& scan, const std::string& draft) {
    const auto shown = session.shown();
    const auto* prompt = shown.body<Prompt>();
    const auto text = session.hasJob() ? session.shift().peripherals().scanner().labelOf(scan) : scan.text;
    if (!session.hasStep() && offersToJoin(session, text)) {
        return;
    }
    if (!session.hasJob()) {
        submitText(session, shown.serial, draft.empty() ? text : draft);
        return;
    }
    if (prompt != nullptr && prompt->asksForScan) {
        submitText(session, shown.serial, text);
    } else if (prompt != nullptr && meaningOf(session, text).empty()) {
        submitText(session, shown.serial,
                   draft.empty() || draft.starts_with(']') || draft == scan.text ? text : draft);
    } else if (!text.empty() && (session.hasStep() || scan.keys.empty() ||
                                 !asksForLayout(session, scan, meaningOf(session, text)))) {
        enterText(session, text);
    }
}

Dialog aiming(Session& session) {
    const auto& camera = session.shift().labelCameraAddress();
    const auto& all = session.shift().peripherals().devices();
    const auto device = std::ranges::find(all, camera, &app::Peripheral::address);
    const auto trouble = device == all.end() ? say("No camera for labels is attached") : device->trouble;
    return {.title = say("Aim at the label"),
            .hint = trouble.empty() ? say("Put the cross on its code.") : trouble,
            .body = Viewfinder{Camera::Labels},
            .showsDevices = true};
}

void takeAimed(Session& session, const imaging::AimedLabels& labels) {
    if (labels.isSure) {
        enterText(session, labels.texts.front());
        return;
    }
    Dialog dialog{say("Which label?"), say("The cross was on none of these alone.")};
    for (const auto& text : labels.texts) {
        const auto meaning = meaningOf(session, text, printable(text));
        dialog.rows.push_back({meaning.empty() ? printable(text.substr(0, longestName)) : meaning,
                               meaning.empty() ? say("Not in the plan") : "",
                               [text](Session& it) { enterText(it, text); }});
    }
    dialog.main = {say("Aim again"), thenBack(opens(aiming))};
    session.perform(thenBack(shows(dialog)));
}

} // namespace ferrule::dialogs
