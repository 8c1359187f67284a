import QtQuick
import QtQuick.Layouts
import Ferrule.Models

StepPage {
    id: page

    required property LoopModel loop
    required property ScopeModel scope
    required property bool busy
    readonly property bool lost: scope.trouble !== ""

    mainEnabled: !busy && !lost
    mainText: scope.takesStills ? "" : loop.panning ? qsTr("Finish now") : qsTr("Capture")
    otherText: qsTr("Leave it")

    heading: CableCard {
        loop: page.loop
        mostEnds: Style.upright ? 1 : 2
    }

    onMainChosen: loop.capture()
    onOtherChosen: loop.leavePlug()

    Prompt {
        glyph: "probe"
        hint: page.lost ? page.scope.trouble : page.scope.takesStills && page.loop.advice === "" ? qsTr("It is graded when the probe saves it.") : ""
        tint: page.lost ? Style.retake : Style.action
        title: page.lost ? qsTr("Connect the scope") : page.busy ? qsTr("Grading…")
             : page.scope.takesStills ? qsTr("Take the picture") : qsTr("Put the probe on")
        visible: live.empty
    }
    Picture {
        id: live

        Accessible.name: qsTr("Live view")
        Accessible.role: Accessible.Graphic
        Layout.fillHeight: true
        Layout.fillWidth: true
        image: page.scope.preview
        visible: !empty
    }
    RowLayout {
        Layout.alignment: Qt.AlignHCenter
        Layout.fillHeight: false
        Layout.fillWidth: false
        layoutDirection: page.loop.arrow === "next" ? Qt.RightToLeft : Qt.LeftToRight
        visible: page.loop.advice !== ""

        Glyph {
            color: Style.action
            name: page.loop.arrow
            visible: name !== ""
            weight: 4
        }
        PlainText {
            font.bold: true
            font.pixelSize: Style.largeText
            text: page.loop.advice
        }
    }
    FiberStrip {
        enabled: false
        fibers: page.loop.fibersSoFar
        visible: page.loop.advice !== ""
    }
}
