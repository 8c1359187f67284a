#include "server/site.h"

#include "core/say.h"
#include "platform/clock.h"
#include "server/downloads/shared_downloads.h"
#include "server/http/refusal.h"

namespace ferrule::server {
namespace {

/// The secret depends on the server's key, so that reading the database is not enough to forge a stamp.
std::string secretOfStamps(Registry& registry, const record::DeviceKey& key) {
    return record::sha256(
        key.sign("ferrule stamps\n" + registry.get(kind::setting, setting::salt).get<std::string>()));
}

constexpr const char* servingLock = "ferrule_serving";

std::string whyNoSecondServer() {
    return say("another server is serving this database. Several can do so only with their evidence "
               "in a bucket; 'ferrule-server move' takes it there");
}

std::unique_ptr<DownloadStore> downloadStoreAt(const Location& location, Registry& registry) {
    if (location.evidence.empty()) {
        return std::make_unique<LocalDownloads>();
    }
    return std::make_unique<SharedDownloads>(registry, location.evidence);
}

} // namespace

Site::Site(const Location& location, Opening opening)
    : location_(location), registry_(openRegistryAt(location, opening)),
      archive_(location,
               [this, opening] {
                   if (opening == Opening::Usual) {
                       checkWrite();
                   }
               }),
      downloads_(location.folder, downloadStoreAt(location, *registry_)),
      secret_(secretOfStamps(*registry_, archive_.key())) {}

void Site::catchUp() {
    refuseIfMoved(*registry_);
    // Reading needs no lock, but the sooner it is taken again, the less time a second server has to get in.
    (void)isDisplaced();
    archive_.catchUp();
}

bool Site::isDisplaced() {
    return needsLock_ && !serving_.tryToHold(servingLock);
}

void Site::checkWrite() {
    refuseIfMoved(*registry_);
    if (isDisplaced()) {
        throw Refusal(Refusal::Unavailable, whyNoSecondServer());
    }
}

void Site::beginServing() {
    archive_.checkBucket();
    if (location_.database.empty() || archive_.usesBucket()) {
        return;
    }
    if (!serving_.waitToHold(servingLock)) {
        throw Failure(whyNoSecondServer());
    }
    needsLock_ = true;
}

void Site::noteDamaged(const EventId& event, const JobId& job) {
    if (!archive_.mend(event)) {
        registry_->put(kind::damaged, event, job);
    }
}

CertificateFiles Site::useCertificate(const CertificateFiles& given) {
    const auto own = folder() / file::certificate;
    const auto certificate = given.certificate.empty() ? own : given.certificate;
    certificateInUse_ = fingerprintOfCertificate(certificate);
    registry_->put(kind::setting, setting::givenCertificate,
                   given.certificate.empty() ? Json() : Json(certificateInUse_));
    return {certificate, given.key.empty() ? certificate : given.key};
}

sync::Invitation Site::invite(const std::string& url, const Terms& terms) {
    const auto address = sync::Address::parse(url).orThrow();
    const auto given = registry_->get(kind::setting, setting::givenCertificate);
    const auto expected =
        given.is_null() ? fingerprintOfCertificate(folder() / file::certificate) : given.get<std::string>();
    return {address.url(), devices_.invite(terms), certificateInUse_.empty() ? expected : certificateInUse_,
            archive_.key().publicKey()};
}

std::string Site::stampUntil(const std::string& text, const std::string& until) const {
    return until + "." + record::keyedHash(secret_, until + "\n" + text);
}

std::string Site::stamp(const std::string& text, std::chrono::milliseconds life) const {
    return stampUntil(text, std::to_string(unixMsNow() + life.count()));
}

bool Site::isStampOf(const std::string& text, const std::string& stamp) const {
    const auto until = stamp.substr(0, stamp.find('.'));
    return record::isSameSecret(stampUntil(text, until), stamp) && std::stoll(until) > unixMsNow();
}

} // namespace ferrule::server
