import QtQuick
import QtQuick.Layouts
import Ferrule.Models

// A live link that is to be unplugged, a plug at the wrong place, or one that is held with no result to show.
StepPage {
    id: page

    required property LoopModel loop
    required property RackModel rack
    readonly property bool unplugs: loop.stop === LoopModel.LiveLink

    function markOf(stop: int): int {
        switch (stop) {
        case LoopModel.Held: return Mark.Held;
        case LoopModel.LiveLink: return Mark.Flag;
        default: return Mark.Fail;
        }
    }

    function wordOf(stop: int): string {
        switch (stop) {
        case LoopModel.Held: return qsTr("HELD");
        case LoopModel.LiveLink: return qsTr("LASER");
        case LoopModel.WrongModule: return qsTr("WRONG MODULE");
        case LoopModel.WrongNic: return qsTr("WRONG NIC");
        default: return qsTr("WRONG PORT");
        }
    }

    mainText: loop.action
    otherText: qsTr("More")

    heading: CableCard {
        cable: page.loop.cable
        ends: !Style.upright ? cable.twoEnds : page.loop.destination === "" ? cable.oneEnd : null
    }

    onMainChosen: loop.press()

    VerdictBanner {
        mark: page.markOf(page.loop.stop)
        text: page.wordOf(page.loop.stop)
    }
    PlainText {
        Layout.fillWidth: true
        font.pixelSize: page.unplugs || !Style.upright ? Style.largeText : Style.bodyText
        text: page.loop.instruction
        visible: page.loop.destination === ""
        wrapMode: Text.Wrap
    }
    Destination {
        loop: page.loop
        rack: page.rack
    }
    Item {
        Layout.fillHeight: true
        visible: page.loop.destination === ""
    }
}
