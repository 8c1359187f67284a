#include "app/dialogs/pieces.h"
#include "workflow/actions/practice.h"
#include "workflow/data_folder.h"
#include "workflow/queries/job_queries.h"

// Signing in, PINs and badges.
namespace ferrule::dialogs {
namespace {

using record::Role;
using workflow::Lead;
using workflow::PersonChange;

/// Asks for a name that the job does not have, and its PIN.
Dialog newcomer(const std::function<void(Session&, const std::string& name, const std::string& pin)>& then) {
    return typed(say("New name"), [=](Session& session, const std::string& text) {
        const auto name = workflow::checkedName(text, translatable("a name"));
        if (workflow::findPerson(session.job(), name)) {
            throw Failure(say("{} is on this job already", name));
        }
        shows(newPin(name, [=](Session& it, const std::string& pin) { then(it, name, pin); }))(session);
    });
}

Action withPin(const Session& session, const record::Admission& person, const Answer& then) {
    if (person.pin.empty()) {
        return [then](Session& it) { then(it, {}); };
    }
    auto dialog = pinOf(person.name, then);
    if (session.job().job.practice && person.role == Role::Lead) {
        dialog.hint = say("In practice it is {} at first.", workflow::practicePin);
    }
    return shows(dialog);
}

using Change = std::function<void(Session&, const PersonChange&)>;

std::vector<Row> accessRows(const record::Admission& person, const Change& change) {
    std::vector<Row> rows{
        {say("New PIN"),
         {},
         shows(newPin(person.name, [=](Session& it, const std::string& pin) { change(it, {.pin = pin}); }))},
        {say("New badge"), person.badge.empty() ? say("None yet") : "",
         shows(scanned(say("Scan the badge"),
                       [=](Session& it, const std::string& badge) { change(it, {.badge = badge}); }))}};
    if (!person.badge.empty()) {
        rows.push_back({say("Take the badge away"), {}, [=](Session& it) { change(it, {.badge = ""}); }});
    }
    return rows;
}

std::string roleOf(const record::Admission& person) {
    return person.role == Role::Lead ? say("Crew lead") : say("Technician");
}

Dialog onePerson(Session& session, const Lead& lead, const std::string& name) {
    const auto person = workflow::findPerson(session.job(), name).value();
    const Change change = [=](Session& it, const PersonChange& what) {
        workflow::changePerson(it.job(), lead, name, what);
        it.stack().tell(say("Saved"));
    };
    Dialog dialog{name, roleOf(person), accessRows(person, change)};
    const bool isLead = person.role == Role::Lead;
    dialog.rows.push_back({isLead ? say("Make a technician") : say("Make a crew lead"), {}, [=](Session& it) {
                               change(it, {.role = isLead ? Role::Technician : Role::Lead});
                           }});
    dialog.rows.push_back({person.retired ? say("Bring back") : say("Take off the job"),
                           {},
                           [=](Session& it) { change(it, {.retired = !person.retired}); }});
    return dialog;
}

Dialog ownRows(Session& session) {
    const auto person = workflow::findPerson(session.job(), session.view().person).value();
    return {
        person.name, {}, accessRows(person, [name = person.name](Session& it, const PersonChange& change) {
            workflow::changeOwn(it.job(), name, change);
            it.stack().tell(say("Saved"));
        })};
}

} // namespace

Dialog newPin(const std::string& name, const Answer& then) {
    auto first = pinOf(name, [=](Session& session, const std::string& pin) {
        workflow::checkNewPin(pin);
        auto second = pinOf(name, [=](Session& it, const std::string& repeated) {
            if (repeated != pin) {
                throw Failure(say("the two PINs differ"));
            }
            then(it, pin);
        });
        second.title = say("The same PIN again");
        shows(second)(session);
    });
    first.title = say("New PIN for {}", name);
    first.hint = say("4 to 12 digits");
    return first;
}

Dialog who(Session& session) {
    Dialog dialog{say("Who is working?"), say("Scan your badge, or tap your name.")};
    // Signing in writes to the disk, so with a full disk the sync must be reachable without signing in.
    if (workflow::hasNoRoomLeft(session.dataFolder()) && !session.view().job.practice) {
        dialog.rows.push_back(
            {say("The storage is full"), say("Send the work, and free space"), opens(syncing), Mark::Flag});
    }
    for (const auto& person : workflow::activePeople(session.job())) {
        dialog.rows.push_back(
            {person.name, person.role == Role::Lead ? roleOf(person) : "",
             withPin(session, person, [name = person.name](Session& it, const std::string& pin) {
                 it.station().signIn(name, pin);
             })});
    }
    dialog.main = {say("New name"),
                   shows(newcomer([](Session& it, const std::string& name, const std::string& pin) {
                       workflow::enroll(it.job(), name, pin);
                       it.station().signIn(name, pin);
                   }))};
    dialog.other = {say("Other job"), [](Session& it) { it.leaveJob(); }};
    return dialog;
}

Dialog allowedByLead(Session& session, Dialog dialog) {
    // The practice job's crew lead does not count, as everybody knows that PIN.
    if (!session.hasRealJob()) {
        if (!app::jobsIn(session.syncer().folder()).empty()) {
            dialog.main = {};
            dialog.hint = say("Open one of this device's jobs first.");
        }
        return dialog;
    }
    if (!workflow::hasLead(session.job())) {
        return dialog;
    }
    const auto action = std::exchange(dialog.main, {}).action;
    for (const auto& person : workflow::activePeople(session.job())) {
        if (person.role == Role::Lead) {
            dialog.rows.push_back(
                {person.name, say("Allows it with their PIN"),
                 shows(pinOf(person.name, [action, name = person.name](Session& it, const std::string& pin) {
                     workflow::checkPin(it.job(), name, pin);
                     action(it);
                 }))});
        }
    }
    return dialog;
}

Dialog ownAccess(Session& session) {
    const auto name = session.view().person;
    return pinOf(name, [name](Session& it, const std::string& pin) {
        workflow::checkPin(it.job(), name, pin);
        it.stack().open(ownRows);
    });
}

Dialog leadSignIn(Session& session) {
    const bool hasLead = workflow::hasLead(session.job());
    const auto admit = [hasLead](Session& it, const std::string& name, const std::string& pin) {
        if (!hasLead) {
            workflow::enroll(it.job(), name, pin, Role::Lead);
        }
        thenBack(opens(leadMenu, Lead(it.job(), name, pin)))(it);
    };
    Dialog dialog{say("Which crew lead?"),
                  hasLead ? "" : say("The job has none yet. The first lead can add more.")};
    for (const auto& person : workflow::activePeople(session.job())) {
        if (person.role == Role::Lead || !hasLead) {
            dialog.rows.push_back(
                {person.name,
                 {},
                 withPin(session, person, [admit, name = person.name](Session& it, const std::string& pin) {
                     admit(it, name, pin);
                 })});
        }
    }
    if (!hasLead) {
        dialog.main = {say("New name"), shows(newcomer(admit))};
    }
    return dialog;
}

Dialog people(Session& session, const Lead& lead) {
    Dialog dialog{say("People")};
    for (const auto& person : workflow::allPeople(session.job())) {
        dialog.rows.push_back({person.name, person.retired ? say("Off the job") : roleOf(person),
                               opens(onePerson, lead, person.name)});
    }
    dialog.main = {say("New name"),
                   shows(newcomer([lead](Session& it, const std::string& name, const std::string& pin) {
                       workflow::addPerson(it.job(), lead, name, {.pin = pin});
                   }))};
    return dialog;
}

} // namespace ferrule::dialogs
