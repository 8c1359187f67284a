import QtQuick
import QtQuick.Layouts

ActionButton {
    id: button

    required property var row
    readonly property string mark: row.mark
    readonly property real middle: y + height / 2 - (ListView.view?.contentY ?? 0)
    // The software renderer does not clip a shape that is wholly out of view.
    readonly property bool inView: middle > 0 && middle < (ListView.view?.height ?? 0)

    Accessible.description: row.detail
    background.opacity: row.acts ? 1 : 0.4
    down: pressed && row.acts
    implicitHeight: Math.max(Style.target, implicitContentHeight + 2 * padding)
    padding: Style.gap / 1.5
    text: row.title

    contentItem: RowLayout {
        spacing: Style.gap

        Rectangle {
            color: Style.fillOf(button.mark)
            implicitHeight: 8 * Style.mm
            implicitWidth: implicitHeight
            radius: Style.radius
            visible: button.mark !== ""

            Glyph {
                anchors.centerIn: parent
                color: Style.inkOf(button.mark)
                name: button.mark
                visible: button.inView
                weight: 3
            }
        }
        ColumnLayout {
            Layout.leftMargin: button.mark === "" ? Style.gap : 0
            spacing: 0

            PlainText {
                Layout.fillWidth: true
                text: button.text
                wrapMode: Text.Wrap
            }
            Hint {
                maximumLineCount: 10
                text: button.row.detail
            }
        }
    }
}
