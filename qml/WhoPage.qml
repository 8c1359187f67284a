pragma ComponentBehavior: Bound
import QtQuick
import QtQuick.Layouts
import Ferrule.Models

StepPage {
    id: page

    required property LoopModel loop
    property bool typing: false

    signal jobChangeRequested

    mainText: typing ? "" : qsTr("New name")
    otherText: typing ? "" : qsTr("Other job")

    onMainChosen: {
        typing = true;
        name.forceActiveFocus();
    }
    onOtherChosen: jobChangeRequested()

    PlainText {
        Layout.fillWidth: true
        font.bold: true
        font.pixelSize: Style.titleText
        text: qsTr("Who is working?")
    }
    RowLayout {
        Layout.fillHeight: false
        spacing: Style.gap
        visible: page.typing

        ActionButton {
            glyph: "previous"
            text: qsTr("Back")

            onClicked: {
                page.typing = false;
                page.forceActiveFocus();
            }
        }
        Rectangle {
            Layout.fillWidth: true
            border.color: Style.action
            color: Style.surface
            implicitHeight: Style.target
            radius: Style.radius

            TextInput {
                id: name

                Accessible.name: qsTr("Your name")
                anchors.fill: parent
                clip: true
                color: Style.text
                font.pixelSize: Style.largeText
                inputMethodHints: Qt.ImhNoPredictiveText
                leftPadding: Style.gap
                maximumLength: 50
                verticalAlignment: TextInput.AlignVCenter

                onAccepted: page.loop.signIn(text)
            }
        }
        ActionButton {
            enabled: name.text.trim() !== ""
            glyph: "pass"
            text: qsTr("Start")

            onClicked: page.loop.signIn(name.text)
        }
    }
    ChoiceList {
        model: page.typing ? [] : page.loop.people

        delegate: ActionButton {
            required property string modelData

            implicitHeight: 1.25 * Style.target
            text: modelData
            textSize: Style.largeText
            width: ListView.view.width

            onClicked: page.loop.signIn(modelData)
        }
    }
}
