import QtQuick
import QtQuick.Layouts
import Ferrule.Models

// A live link that is to be unplugged, a plug at the wrong place, or one that is held unseen.
StepPage {
    id: page

    required property LoopModel loop
    readonly property bool unplugs: loop.step === "unplug"
    readonly property string wrongPart: loop.wrongNic ? "nic" : loop.wrongModule ? "module" : "port"

    mainText: loop.action
    otherText: qsTr("More")

    heading: CableCard {
        loop: page.loop
        mostEnds: Style.upright ? 1 : 2
    }

    onMainChosen: loop.press()

    VerdictBanner {
        verdict: page.unplugs ? "laser" : page.loop.step === "verdict" ? "held" : page.wrongPart
    }
    PlainText {
        Layout.fillWidth: true
        font.pixelSize: page.unplugs || !Style.upright ? Style.largeText : Style.bodyText
        text: page.loop.instruction
        wrapMode: Text.Wrap
    }
    Destination {
        text: page.loop.destination
    }
    Item {
        Layout.fillHeight: true
    }
}
