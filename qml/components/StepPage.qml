import QtQuick
import QtQuick.Layouts

// One question: what it is about, its content, and the answer within a thumb's reach. The three are stacked on
// an upright screen. On its side, the heading and the buttons stand beside the content.
Rectangle {
    id: page

    default property alias content: body.data
    property alias heading: head.data
    // What fills `leftPane`, which is a width that the page keeps free.
    property alias pane: left.data
    property real leftPane: 0
    property bool stacked: Style.upright
    // Beside the content, the heading then reaches down to the buttons.
    property bool fillsSide: false
    property string mainText
    property bool mainEnabled: true
    property string otherText
    readonly property real bodyWidth: body.width
    readonly property bool hasActions: mainText !== "" || otherText !== ""
    readonly property bool hasSide: !stacked && (hasActions || head.children.length > 0)
    readonly property int actionsHeight: hasActions ? Style.mainTarget + Style.gap : 0

    signal mainChosen
    signal otherChosen

    // What the scope's button, a pedal and Enter do.
    function press(): void {
        if (mainText !== "" && mainEnabled)
            mainChosen();
    }

    color: Style.ground
    height: parent?.height ?? 0
    width: parent?.width ?? 0

    // Keeps touches from the page underneath.
    MouseArea {
        anchors.fill: parent
    }
    ColumnLayout {
        id: head

        height: page.fillsSide && !page.stacked ? page.height - 2 * Style.gap - page.actionsHeight : implicitHeight
        spacing: Style.gap
        width: page.stacked ? page.width - page.leftPane - 2 * Style.gap : Style.sideShare * page.width
        x: page.width - width - Style.gap
        y: Style.gap
    }
    ColumnLayout {
        id: body

        // This is not anchored to the buttons, as Qt 6.4 can miss changes of their geometry.
        height: page.height - y - Style.gap - (page.stacked ? page.actionsHeight : 0)
        spacing: Style.gap
        width: (page.hasSide ? head.x : page.width) - page.leftPane - 2 * Style.gap
        x: page.leftPane + Style.gap
        y: Style.gap + (page.stacked && head.height > 0 ? head.height + Style.gap : 0)
    }
    RowLayout {
        anchors.bottom: parent.bottom
        anchors.margins: Style.gap
        anchors.right: parent.right
        height: page.hasActions ? Style.mainTarget : 0
        spacing: Style.gap
        width: head.width

        ActionButton {
            Layout.fillHeight: true
            Layout.fillWidth: page.mainText === ""
            Layout.preferredWidth: Math.max(Style.mainTarget, 0.25 * head.width)
            text: page.otherText
            visible: text !== ""

            onClicked: page.otherChosen()
        }
        ActionButton {
            Layout.fillWidth: true
            enabled: page.mainEnabled
            main: true
            text: page.mainText
            visible: text !== ""

            onClicked: page.mainChosen()
        }
    }
    Rectangle {
        id: left

        color: Qt.darker(Style.surface, 1.25)
        height: page.height
        visible: page.leftPane > 0
        width: page.leftPane
    }
}
