#include "app/dialogs/pieces.h"
#include "imaging/codecs/picture.h"
#include "record/rules/work_rules.h"
#include "workflow/actions/part_work.h"
#include "workflow/actions/plug_work.h"

// What else can be done with the plug in hand.
namespace ferrule::dialogs {
namespace {

using record::PartKind;
using record::Side;
using record::Status;
using record::Topic;
using workflow::FaceChoice;
using workflow::OpenJob;
using workflow::Station;
using workflow::StationView;
using workflow::Step;

using WorkWithText = std::function<workflow::Saved(const OpenJob&, const FaceChoice&,
                                                   const std::string& person, const std::string& text)>;

Answer notes(const WorkWithText& work) {
    return [work](Session& session, const std::string& text) {
        session.stack().close();
        session.station().recordOnFace(
            [&](const OpenJob& open, const FaceChoice& face, const std::string& person) {
                return work(open, face, person, text);
            });
    };
}

Action objects(const std::string& title, Verdict against, const Texts& phrases) {
    auto dialog =
        phrased(title, phrases,
                notes([against](const auto& open, const auto& face, const auto& person, const auto& text) {
                    return workflow::object(open, face, person, against, text);
                }));
    dialog.hint = say("It goes to the crew lead.");
    return shows(dialog);
}

Dialog photo(Session& session) {
    Dialog dialog{.title = say("Photo of this end"), .body = Still{}};
    if (!session.shift().photoCamera()) {
        dialog.hint = say("No camera for photos is set. The crew lead sets one under Job setup, Scope.");
        return dialog;
    }
    const auto savePhoto = [](Session& it, const Frame& frame) {
        it.stack().close();
        it.station().recordOnFace(
            [&](const OpenJob& open, const FaceChoice& face, const std::string& person) {
                return workflow::recordPhoto(open, face, person, imaging::frameAsFile(frame));
            });
    };
    dialog.body = Viewfinder{Camera::Photos, savePhoto};
    return dialog;
}

Dialog outsideVerdicts(Session& /*session*/, const FaceChoice& face) {
    Dialog dialog{say("Verdict from elsewhere"), say("It is marked as such. Never put your eye to a fiber.")};
    for (const auto verdict : {Verdict::Pass, Verdict::Fail}) {
        const auto save = [=](Session& it, const std::string& source) {
            it.stack().close();
            it.station().conclude(workflow::outsideVerdict(it.job(), face, verdict, source));
        };
        dialog.rows.push_back(
            {words::of(verdict),
             {},
             shows(phrased(say("Where did you see it?"),
                           {translatable("On a scope’s screen"), translatable("On another probe")}, save)),
             markOf(verdict)});
    }
    return dialog;
}

Dialog replacements(Session& /*session*/, const FaceChoice& face) {
    Dialog dialog{say("What was replaced?"), say("Its results no longer count.")};
    for (const auto kind : {PartKind::Cable, PartKind::Module, PartKind::Nic}) {
        dialog.rows.push_back({words::of(kind), {}, replaces(face, kind)});
    }
    return dialog;
}

Row objectionTile(const StationView& view) {
    const auto face = view.face();
    const bool isInspected = hasEndface(view.end()->type.connector);
    if (face.status == Status::Failed) {
        return tile("flag", say("Dispute this FAIL"),
                    objects(say("Dispute this FAIL"), Verdict::Fail,
                            {translatable("The dirt is on the scope"), translatable("It looks clean"),
                             translatable("It is outside the zones")}));
    }
    return tile("flag", say("Reject this PASS"),
                onlyIf(isInspected && isPassed(face.status) && !face.excepted,
                       objects(say("Reject this PASS"), Verdict::Pass,
                               {translatable("Bent or missing pin"), translatable("Cracked housing"),
                                translatable("I can see dirt")})));
}

Dialog notesAndPhotos(Session& /*session*/) {
    auto dialog = phrased(say("Note or photo"),
                          {translatable("Cap was missing"), translatable("Label damaged"),
                           translatable("Tight bend"), translatable("Jacket damaged")},
                          notes([](const auto& open, const auto& face, const auto& person, const auto& text) {
                              return workflow::remark(open, face, person, Topic::Note, text);
                          }));
    dialog.rows.insert(dialog.rows.begin(), {say("Photo"), {}, opens(photo)});
    return dialog;
}

Dialog looks(Session& session, const FaceChoice& face) {
    const auto& view = session.view();
    const bool isOut = !view.plug().mating;
    const auto cleans = [](record::Method method) {
        return inLoop([method](Station& it) { it.cleanAgain(method); });
    };
    const auto otherSide = face.side == Side::Plug ? Side::Port : Side::Plug;
    const bool mayWet = view.policy.wetCleaning && face.side == Side::Plug;
    return {say("Clean or look"),
            isOut ? "" : say("Unplug it first."),
            {{say("Dry clean"), {}, onlyIf(isOut, cleans(record::Method::Dry))},
             {say("Wet clean"), mayWet ? "" : say("Not allowed here"),
              onlyIf(isOut && mayWet, cleans(record::Method::Wet))},
             {say("Look without cleaning"),
              {},
              onlyIf(isOut && view.step != Step::Look, inLoop(&Station::lookAgain))},
             {face.side == Side::Plug ? say("Inspect the port") : say("Inspect the plug"),
              {},
              onlyIf(!view.cable->isLoosePart(), opensFace({face.label, face.end, otherSide}))},
             {say("Verdict from elsewhere"), say("On a scope’s screen, or from another probe"),
              onlyIf(isOut && view.policy.outsideVerdicts, opens(outsideVerdicts, face))}}};
}

Dialog plugging(Session& session, const FaceChoice& face) {
    const auto& view = session.view();
    const bool isInspected = hasEndface(view.end()->type.connector);
    const auto mates = [&](bool testOnly) {
        return onlyIf(!record::whyNoMating(*view.cable, *view.end(), view.policy, testOnly),
                      inLoop([testOnly](Station& it) { it.mate(testOnly); }));
    };
    const auto checks = [&](PartKind kind) {
        return onlyIf(isInspected && !view.cable->isLoosePart(),
                      shows(scanned(say("Scan its serial"), [kind](Session& it, const std::string& serial) {
                          it.stack().close();
                          it.station().checkModule(serial, kind);
                      })));
    };
    const auto unplugs = isInspected
                             ? inLoop(&Station::lookAgain)
                             : inLoop([](Station& it) { it.recordOnFace(workflow::recordUnplugging); });
    return {
        say("Port and parts"),
        {},
        {{say("It is mated"),
          view.plug().isAtWrongPort ? say("It stays flagged: wrong port") : say("Flagged if the pass is old"),
          mates(false)},
         {say("In for a test only"), {}, mates(true)},
         {say("Unplug"), {}, onlyIf(view.plug().mating.has_value(), unplugs)},
         {say("Replace a part"),
          {},
          onlyIf(!view.cable->isLoosePart(),
                 isInspected ? opens(replacements, face) : replaces(face, PartKind::Cable))},
         {say("Check the module"), {}, checks(PartKind::Module)},
         {say("Check the NIC"), {}, checks(PartKind::Nic)}}};
}

/// A dialog about the plug in hand gives way to the menu if a sync or the lock has taken that plug away.
template <typename Build>
Action opensForPlug(Build build, const FaceChoice& face) {
    return opens(
        [build](Session& it, const FaceChoice& inHand) {
            return it.view().end() == nullptr ? menu(it) : build(it, inHand);
        },
        face);
}

} // namespace

Action replaces(const FaceChoice& face, PartKind kind) {
    const Answer replace = [=](Session& session, const std::string& serial) {
        session.stack().close();
        workflow::replacePart(session.job(), face, {.kind = kind, .serial = serial}, session.view().person);
        session.station().open(face);
    };
    auto dialog = scanned(say("Scan the new serial"), replace);
    return shows({say("The new part"),
                  {},
                  {{say("Scan its serial"), {}, thenBack(shows(dialog))},
                   {say("It has none"), {}, [replace](Session& session) { replace(session, {}); }}}});
}

Dialog plugMenu(Session& session) {
    const auto& view = session.view();
    if (view.end() == nullptr) {
        return menu(session);
    }
    const FaceChoice face{view.bookmark.label, view.endName, view.bookmark.side};
    Dialog dialog{.title = face.label + " " + face.end, .body = Menu{.hasTiles = true}};
    dialog.rows = {tile("undo", say("Undo"), onlyIf(!view.bookmark.visit.empty(), opens(undo))),
                   tile("ends", say("Other end"), inLoop(&Station::askForEnd)),
                   tile("scan", say("Next cable"), inLoop(&Station::leavePlug)),
                   tile("clean", say("Clean or look"),
                        onlyIf(hasEndface(view.end()->type.connector), opensForPlug(looks, face))),
                   tile("plug", say("Port and parts"), opensForPlug(plugging, face)),
                   tile("link", say("This link"), opens(link, face.label), say("Tests and history")),
                   tile("blocked", say("Blocked"), opens(whyBlocked, face)),
                   objectionTile(view),
                   tile("camera", say("Note or photo"), opens(notesAndPhotos))};
    return dialog;
}

Dialog connectorChoice(Session& /*session*/) {
    Dialog dialog{say("What kind of plug?")};
    for (const auto& entry : namesOf(Connector{})) {
        const auto connector = entry.first;
        dialog.rows.push_back({translated(displayName(connector).c_str()),
                               {},
                               inLoop([connector](Station& it) { it.pickConnector(connector); })});
    }
    return dialog;
}

} // namespace ferrule::dialogs
