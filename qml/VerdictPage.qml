import QtQuick
import Ferrule.Models

ResultView {
    id: page

    required property LoopModel loop
    readonly property bool finished: loop.held || result.verdict === "pass"

    advice: loop.held ? qsTr("Cap it and leave it for the crew lead.") : result.whatToDo
    mainText: finished ? qsTr("Next cable") : result.verdict === "fail" ? qsTr("Clean again") : qsTr("Look again")
    otherText: finished ? qsTr("Other end") : qsTr("Leave it")
    remark: loop.remark
    verdict: loop.held ? "held" : result.verdict

    onMainChosen: loop.press()
    onOtherChosen: finished ? loop.askForEnd() : loop.leavePlug()
}
