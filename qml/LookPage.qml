import QtQuick
import QtQuick.Layouts
import Ferrule.Models

StepPage {
    id: page

    required property LoopModel loop
    required property ScopeModel scope
    required property bool busy
    readonly property bool focuses: loop.steering === "focus"
    readonly property string advice: focuses ? qsTr("Turn the focus: − or +") : loop.advice || (live.empty || loop.focus > 0 ? "" : loop.instruction)
    readonly property bool lost: scope.trouble !== ""

    mainEnabled: !busy && !lost
    mainText: scope.takesStills ? "" : loop.panning ? qsTr("Finish now") : loop.action
    otherText: qsTr("More")

    heading: CableCard {
        loop: page.loop
        mostEnds: Style.upright ? 1 : 2
    }

    onMainChosen: loop.capture()

    Prompt {
        glyph: "probe"
        hint: page.lost ? page.scope.trouble : page.scope.takesStills && page.loop.advice === "" ? qsTr("It is graded when the probe saves it.") : ""
        tint: page.lost ? Style.retake : Style.action
        title: page.lost ? qsTr("Connect the scope") : page.busy ? qsTr("Grading…")
             : page.scope.takesStills ? qsTr("Take the picture") : page.loop.instruction
        visible: live.empty
    }
    RowLayout {
        spacing: Style.gap
        visible: !live.empty

        ActionButton {
            glyph: page.focuses ? "unseen" : "previous"
            text: page.focuses ? qsTr("Focus nearer") : qsTr("Move left")
            visible: page.loop.steering !== ""

            onClicked: page.loop.steer(-1)
        }
        Picture {
            id: live

            Accessible.name: qsTr("Live view")
            Accessible.role: Accessible.Graphic
            Layout.fillHeight: true
            Layout.fillWidth: true
            image: page.scope.preview
        }
        ActionButton {
            glyph: page.focuses ? "larger" : "next"
            text: page.focuses ? qsTr("Focus further") : qsTr("Move right")
            visible: page.loop.steering !== ""

            onClicked: page.loop.steer(1)
        }
    }
    FocusBar {
        level: page.loop.focus
        sharp: page.loop.sharp
        visible: !live.empty
    }
    RowLayout {
        Layout.alignment: Qt.AlignHCenter
        Layout.fillHeight: false
        Layout.fillWidth: false
        layoutDirection: page.loop.arrow === "next" ? Qt.RightToLeft : Qt.LeftToRight
        visible: page.advice !== ""

        Glyph {
            color: Style.action
            name: page.focuses ? "" : page.loop.arrow
            visible: name !== ""
            weight: 4
        }
        PlainText {
            Layout.maximumWidth: page.bodyWidth
            font.bold: true
            font.pixelSize: page.advice.length > 24 ? Style.bodyText : Style.largeText
            horizontalAlignment: Text.AlignHCenter
            text: page.advice
            wrapMode: Text.WordWrap
        }
    }
    FiberCells {
        Layout.fillWidth: true
        fibers: page.loop.fibersSoFar
        implicitHeight: rows * 7 * Style.mm
        visible: fibers.length > 0 && !page.focuses
    }
}
