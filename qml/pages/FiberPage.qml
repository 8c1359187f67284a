import QtQuick
import QtQuick.Layouts
import Ferrule.Models

// One fiber, enlarged. Pinching and holding are shortcuts; buttons do the same.
StepPage {
    id: page

    required property ResultModel result
    property int fiber: 0
    property bool bare: false
    readonly property int mark: result.markOf(fiber)

    function resetZoom(): void {
        picture.scale = 1;
        picture.x = 0;
        picture.y = 0;
    }

    mainText: qsTr("Back")
    otherText: bare ? qsTr("Show zones") : qsTr("Hide zones")

    heading: [
        RowLayout {
            spacing: Style.gap

            ActionButton {
                enabled: page.fiber > 0
                glyph: "previous"
                text: qsTr("Previous fiber")

                onClicked: page.fiber -= 1
            }
            Rectangle {
                Layout.fillWidth: true
                color: Style.fillOf(page.mark)
                implicitHeight: Style.target
                radius: Style.radius

                Row {
                    anchors.centerIn: parent
                    spacing: Style.gap / 2

                    Glyph {
                        color: title.color
                        height: title.height
                        name: Style.glyphOf(page.mark)
                        weight: 3.5
                        width: Style.largeText
                    }
                    PlainText {
                        id: title

                        color: Style.inkOf(page.mark)
                        font.bold: true
                        font.pixelSize: Style.largeText
                        text: qsTr("Fiber %1").arg(page.result.labelOf(page.fiber) || "?")
                    }
                }
            }
            ActionButton {
                enabled: page.fiber < page.result.fibers.count - 1
                glyph: "next"
                text: qsTr("Next fiber")

                onClicked: page.fiber += 1
            }
        },
        PlainText {
            Layout.fillWidth: true
            text: page.result.findingsOf(page.fiber)
            wrapMode: Text.WordWrap
        }
    ]

    onFiberChanged: resetZoom()
    onOtherChosen: bare = !bare

    Item {
        id: frame

        Layout.fillHeight: true
        Layout.fillWidth: true
        clip: true

        Picture {
            id: picture

            Accessible.name: qsTr("The fiber, enlarged")
            Accessible.role: Accessible.Graphic
            height: frame.height
            image: page.result.fiberPicture(page.fiber, !page.bare && !hold.pressed)
            width: frame.width

            PinchHandler {
                maximumRotation: 0
                maximumScale: 4
                minimumRotation: 0
                minimumScale: 1
            }
            TapHandler {
                id: hold
            }
        }
        ActionButton {
            anchors.bottom: parent.bottom
            anchors.right: parent.right
            glyph: picture.scale > 1 ? "unseen" : "larger"
            text: picture.scale > 1 ? qsTr("Zoom out") : qsTr("Zoom in")

            onClicked: {
                if (picture.scale > 1)
                    page.resetZoom();
                else
                    picture.scale = 2;
            }
        }
    }
}
