pragma ComponentBehavior: Bound
import QtQuick
import QtQuick.Layouts
import Ferrule.Models

StepPage {
    id: page

    required property LoopModel loop
    required property LookModel look
    required property ScopeModel scope
    required property bool busy
    readonly property bool focuses: look.steering === LookModel.Focus
    readonly property string advice: {
        if (focuses)
            return qsTr("Focus until it is sharp");
        if (look.advice !== "")
            return look.advice;
        return live.empty || look.focus > 0 ? "" : loop.instruction;
    }
    readonly property bool lost: scope.trouble !== ""

    function arrowOf(direction: int): string {
        switch (direction) {
        case LookModel.Left: return "previous";
        case LookModel.Right: return "next";
        case LookModel.Up: return "up";
        case LookModel.Down: return "down";
        default: return "";
        }
    }

    // In practice the main button does what the screen asks for, so that it never ends a lesson in a RETAKE.
    readonly property bool steers: look.steering !== LookModel.NoSteering
    readonly property int steeringWay: !focuses && look.panDirection === LookModel.Left ? -1 : 1

    mainEnabled: !busy && !lost
    mainText: {
        if (focuses)
            return qsTr("Turn the focus");
        if (steers)
            return steeringWay < 0 ? qsTr("Move left") : qsTr("Move right");
        if (scope.takesStills)
            return "";
        return look.panning ? qsTr("Finish now") : loop.action;
    }
    otherText: qsTr("More")

    heading: [
        CableCard {
            cable: page.loop.cable
            visible: !Style.upright
        },
        // Upright, the picture needs all the room that it can get.
        Repeater {
            model: Style.upright ? page.loop.cable.oneEnd : null

            PlainText {
                required property string name
                required property string port

                Layout.fillWidth: true
                font.bold: true
                fontSizeMode: Text.HorizontalFit
                minimumPixelSize: 0.7 * Style.smallText
                text: Style.pair(page.loop.cable.label + " " + name, port)
            }
        }
    ]

    onMainChosen: steers ? look.steer(steeringWay) : look.capture()

    DuplexPlug {
        duplex: page.loop.duplex
    }
    Prompt {
        glyph: "probe"
        hint: {
            if (page.lost)
                return page.scope.trouble;
            if (page.scope.takesStills && page.look.advice === "")
                return page.loop.news || qsTr("It is graded when the probe saves it.");
            return "";
        }
        tint: page.lost ? Style.retake : Style.action
        title: {
            if (page.lost)
                return qsTr("Connect the scope");
            if (page.busy)
                return qsTr("Grading…");
            return page.scope.takesStills ? qsTr("Take the picture") : page.loop.instruction;
        }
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
    FocusBar {
        level: page.look.focus
        sharp: page.look.sharp
        visible: !live.empty
    }
    RowLayout {
        Layout.alignment: Qt.AlignHCenter
        Layout.fillHeight: false
        Layout.fillWidth: false
        layoutDirection: page.look.panDirection === LookModel.Right ? Qt.RightToLeft : Qt.LeftToRight
        visible: page.advice !== ""

        Glyph {
            color: Style.action
            name: page.focuses ? "" : page.arrowOf(page.look.panDirection)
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
        fibers: page.look.fibersSoFar
        implicitHeight: rows * 7 * Style.mm
        visible: count > 0 && !page.focuses
    }
}
