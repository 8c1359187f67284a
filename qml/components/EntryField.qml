import QtQuick
import QtQuick.Layouts
import Ferrule.Models

// What is asked for, and what was typed so far.
RowLayout {
    id: field

    required property DialogModel dialog
    required property PromptModel prompt
    // Stands before the title. It marks the practice job while the status bar is hidden.
    property string mark

    Layout.fillHeight: false
    spacing: Style.gap

    ActionButton {
        glyph: "previous"
        text: qsTr("Back")

        onClicked: field.dialog.back()
    }
    Rectangle {
        Layout.fillWidth: true
        border.color: Style.action
        color: Style.surface
        implicitHeight: Style.target
        radius: Style.radius

        Column {
            anchors.centerIn: parent
            width: parent.width - 2 * Style.gap

            PlainText {
                color: Style.quietText
                font.pixelSize: Style.smallText
                fontSizeMode: Text.HorizontalFit
                minimumPixelSize: 0.65 * Style.smallText
                text: field.mark === "" ? field.dialog.title : field.mark + " · " + field.dialog.title
                width: parent.width
            }
            // It only shows the draft: keys go to the model, which also tells a scan from typing.
            TextInput {
                id: input

                function followModel(): void {
                    text = field.prompt.draft;
                    cursorPosition = field.prompt.cursor;
                }

                Accessible.name: field.dialog.title
                activeFocusOnPress: false
                clip: true
                color: Style.text
                font.bold: true
                font.pixelSize: text.length > 12 ? Style.bodyText : Style.largeText
                height: 1.3 * Style.largeText
                readOnly: true
                verticalAlignment: TextInput.AlignVCenter
                width: parent.width

                Component.onCompleted: followModel()

                Rectangle {
                    color: Style.action
                    height: input.height
                    width: Style.mm / 3
                    x: Math.min(input.cursorRectangle.x, input.width - width)
                }
                Connections {
                    function onChanged(): void {
                        input.followModel();
                    }

                    target: field.prompt
                }
            }
        }
        MouseArea {
            anchors.fill: parent

            onClicked: mouse => field.prompt.cursor = input.positionAt(mouse.x - Style.gap, input.height / 2)
        }
    }
}
