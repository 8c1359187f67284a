import QtQuick
import QtQuick.Layouts

// A word, a shape and a color, each enough by itself.
Rectangle {
    id: banner

    required property string verdict
    readonly property var words: ({ pass: qsTr("PASS"), fail: qsTr("FAIL"), retake: qsTr("RETAKE"), held: qsTr("HELD"),
                                    laser: qsTr("LASER"), port: qsTr("WRONG PORT"), module: qsTr("WRONG MODULE"),
                                    nic: qsTr("WRONG NIC") })

    Accessible.name: word.text
    Accessible.role: Accessible.StaticText
    Layout.fillWidth: true
    color: Style.fillOf(verdict)
    implicitHeight: 1.5 * Style.verdictText
    radius: Style.radius

    RowLayout {
        anchors.centerIn: parent
        spacing: 1.5 * Style.gap

        Glyph {
            color: word.color
            implicitHeight: 0.9 * Style.verdictText
            name: banner.verdict
            weight: 3.6
        }
        PlainText {
            id: word

            Layout.maximumWidth: banner.width - 1.1 * Style.verdictText - 3 * Style.gap
            color: Style.inkOf(banner.verdict)
            elide: Text.ElideNone
            font.bold: true
            font.pixelSize: Style.verdictText
            fontSizeMode: Text.HorizontalFit
            text: banner.words[banner.verdict] ?? ""
        }
    }
}
