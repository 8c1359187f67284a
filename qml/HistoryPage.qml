pragma ComponentBehavior: Bound
import QtQuick
import QtQuick.Layouts
import Ferrule.Models

StepPage {
    id: page

    required property HistoryModel history

    mainText: qsTr("Back")

    heading: PlainText {
        Layout.fillWidth: true
        elide: Text.ElideMiddle
        font.bold: true
        font.pixelSize: Style.largeText
        fontSizeMode: Text.HorizontalFit
        minimumPixelSize: Style.smallText
        text: page.history.title
    }

    Prompt {
        glyph: "history"
        title: qsTr("Nothing yet")
        visible: page.history.entries.length === 0 && page.history.title !== ""
    }
    ChoiceList {
        model: page.history.entries
        visible: page.history.entries.length > 0

        delegate: ActionButton {
            id: entry

            required property var modelData

            Accessible.description: modelData.verdict
            padding: Style.gap / 1.5
            text: modelData.title
            width: ListView.view.width

            contentItem: RowLayout {
                spacing: Style.gap

                Rectangle {
                    color: Style.fillOf(entry.modelData.verdict)
                    implicitHeight: 8 * Style.mm
                    implicitWidth: implicitHeight
                    radius: Style.radius

                    Glyph {
                        anchors.centerIn: parent
                        color: Style.inkOf(entry.modelData.verdict)
                        name: entry.modelData.verdict || "clean"
                        weight: entry.modelData.verdict ? 3.2 : 1.6
                    }
                }
                ColumnLayout {
                    spacing: 0

                    PlainText {
                        Layout.fillWidth: true
                        elide: Text.ElideMiddle
                        fontSizeMode: Text.HorizontalFit
                        minimumPixelSize: Style.smallText
                        text: entry.text
                    }
                    PlainText {
                        Layout.fillWidth: true
                        color: Style.quietText
                        font.pixelSize: Style.smallText
                        text: entry.modelData.detail
                    }
                }
            }

            onClicked: {
                if (modelData.verdict !== "")
                    page.history.openResult(modelData.id);
            }
        }
    }
}
