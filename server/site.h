#pragma once

#include "server/accounts/accounts.h"
#include "server/accounts/devices.h"
#include "server/downloads/downloads.h"
#include "server/http/certificate.h"
#include "sync/protocol.h"

#include <atomic>

namespace ferrule::server {

/// Everything that one server keeps. Several processes may open the same site at once, and with a bucket
/// several folders may too. Methods throw Failure.
class Site {
public:
    /// Opens the site, and sets it up first if the folder is empty. Refuses a folder and a database that do
    /// not belong together.
    explicit Site(const Location& location, Opening opening = Opening::Usual);

    [[nodiscard]] const std::filesystem::path& folder() const { return location_.folder; }
    [[nodiscard]] Registry& registry() { return *registry_; }
    [[nodiscard]] Archive& archive() { return archive_; }
    [[nodiscard]] Accounts& accounts() { return accounts_; }
    [[nodiscard]] Devices& devices() { return devices_; }
    [[nodiscard]] Downloads& downloads() { return downloads_; }

    /// Call this before acting on a request. It takes in what other nodes have saved, and refuses a site
    /// whose record has moved.
    void catchUp();

    /// Call this before serving. It refuses a bucket that is not this server's, and a second server where the
    /// evidence is in a folder, as each would then have only some of the pictures. If a second one gets in
    /// while PostgreSQL restarts, this one refuses writes until that has stopped.
    void beginServing();

    /// Mends a damaged event from PostgreSQL, or else asks the devices to send it again.
    void noteDamaged(const EventId& event, const JobId& job);

    /// Returns the given certificate files, or the server's own if none are given. From now on, invitations
    /// pin that certificate.
    CertificateFiles useCertificate(const CertificateFiles& given);
    [[nodiscard]] const std::string& certificateInUse() const { return certificateInUse_; }

    [[nodiscard]] sync::Invitation invite(const std::string& url, const Terms& terms);

    /// Returns a proof that the server issued `text`. The proof is valid at every node for `life`, or
    /// until the server is restored.
    [[nodiscard]] std::string stamp(const std::string& text, std::chrono::milliseconds life) const;
    [[nodiscard]] bool isStampOf(const std::string& text, const std::string& stamp) const;

private:
    /// Takes the lock again if PostgreSQL has dropped it, as it does in a restart.
    [[nodiscard]] bool isDisplaced();
    void checkWrite();
    [[nodiscard]] std::string stampUntil(const std::string& text, const std::string& until) const;

    Location location_;
    std::unique_ptr<Registry> registry_;
    Postgres serving_{location_.database}; ///< Holds the lock that keeps a second server out.
    std::atomic<bool> needsLock_ = false;  ///< Before the archive, whose writes read it.
    Archive archive_;
    Accounts accounts_{*registry_};
    Devices devices_{*registry_, archive_, location_.database};
    Downloads downloads_; ///< After the archive, which its thread reads.
    std::string certificateInUse_;
    std::string secret_;
};

} // namespace ferrule::server
