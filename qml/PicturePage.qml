import QtQuick
import QtQuick.Layouts
import Ferrule.Models

// A plot, a saved photo, or the live view of one that is to be taken.
StepPage {
    id: page

    required property SheetModel sheet
    required property ScopeModel scope

    mainText: sheet.captures && !scope.takesStills ? qsTr("Capture") : ""
    otherText: sheet.otherText

    heading: SheetHeading {
        sheet: page.sheet
    }

    onOtherChosen: sheet.pressOther()

    Prompt {
        glyph: "probe"
        title: page.scope.takesStills ? qsTr("Take the picture") : qsTr("No picture yet")
        visible: page.sheet.live && picture.empty
    }
    Picture {
        id: picture

        Accessible.name: page.sheet.title
        Accessible.role: Accessible.Graphic
        Layout.fillHeight: true
        Layout.fillWidth: true
        image: page.sheet.live ? page.scope.preview : page.sheet.pictures[0]?.image
        visible: !empty
    }
}
