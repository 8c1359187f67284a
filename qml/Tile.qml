import QtQuick

// One fiber, with its reading.
ActionButton {
    id: tile

    required property var row

    fill: Style.fillOf(row.mark)
    implicitHeight: 1.15 * Style.target
    ink: Style.inkOf(row.mark)
    text: qsTr("Fiber %1").arg(row.title)

    contentItem: Item {
        Column {
            anchors.centerIn: parent

            Row {
                anchors.horizontalCenter: parent.horizontalCenter
                spacing: Style.gap / 2

                Glyph {
                    anchors.verticalCenter: parent.verticalCenter
                    color: tile.ink
                    height: width
                    name: tile.row.mark
                    visible: name !== ""
                    weight: 3.5
                    width: Style.bodyText
                }
                PlainText {
                    color: tile.ink
                    font.bold: true
                    font.pixelSize: Style.largeText
                    text: tile.row.title
                }
            }
            PlainText {
                anchors.horizontalCenter: parent.horizontalCenter
                color: tile.ink
                text: tile.row.detail
                visible: text !== ""
            }
        }
    }
}
