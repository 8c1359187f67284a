import QtQuick
import Ferrule.Models

StepPage {
    id: page

    required property LoopModel loop

    mainText: loop.action
    otherText: qsTr("More")

    heading: CableCard {
        cable: page.loop.cable
    }

    onMainChosen: loop.press()

    Prompt {
        glyph: "clean"
        hint: {
            if (page.loop.news !== "")
                return page.loop.news;
            if (page.loop.cleanings === 0)
                return qsTr("Then confirm it.");
            return qsTr("Cleaning %1 of %2").arg(page.loop.cleanings + 1).arg(Math.max(page.loop.allowedCleanings, page.loop.cleanings + 1));
        }
        title: page.loop.instruction
    }
}
