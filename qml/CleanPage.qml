import QtQuick
import Ferrule.Models

StepPage {
    id: page

    required property LoopModel loop

    mainText: qsTr("Cleaned")
    otherText: qsTr("Other end")

    heading: CableCard {
        loop: page.loop
    }

    onMainChosen: loop.press()
    onOtherChosen: loop.askForEnd()

    Prompt {
        glyph: "clean"
        hint: page.loop.cleanings === 0 ? qsTr("Then confirm it.")
            : qsTr("Cleaning %1 of %2").arg(page.loop.cleanings + 1).arg(Math.max(page.loop.allowedCleanings, page.loop.cleanings + 1))
        title: qsTr("Dry clean the plug")
    }
}
