#include "sim_server/rpc/access/certificate.h"

#include <openssl/err.h>
#include <openssl/pem.h>
#include <openssl/x509v3.h>

#include <ctime>
#include <memory>
#include <set>

#include "absl/strings/ascii.h"
#include "common/address.h"
#include "common/files.h"
#include "common/ids.h"
#include "common/status.h"
#include "common/text.h"

namespace retake::rpc {
namespace {

template <auto kFree>
struct Freer {
  template <typename T>
  void operator()(T* object) const {
    kFree(object);
  }
};
using Buffer = std::unique_ptr<BIO, Freer<BIO_free>>;
using PrivateKey = std::unique_ptr<EVP_PKEY, Freer<EVP_PKEY_free>>;
using X509Certificate = std::unique_ptr<X509, Freer<X509_free>>;
using X509Extension =
    std::unique_ptr<X509_EXTENSION, Freer<X509_EXTENSION_free>>;

Buffer BufferOver(const std::string& text) {
  return Buffer(BIO_new_mem_buf(text.data(), static_cast<int>(text.size())));
}

std::string TextIn(const Buffer& buffer) {
  BUF_MEM* memory = nullptr;
  BIO_get_mem_ptr(buffer.get(), &memory);
  return {memory->data, memory->length};
}

// As OpenSSL writes a subject's alternative name.
absl::StatusOr<std::string> AlternativeName(const std::string& host) {
  constexpr size_t kLongestHost = 253;
  if (IsIpAddress(host)) return "IP:" + host;
  const std::string name = absl::AsciiStrToLower(host);
  if (name.empty() || name.size() > kLongestHost ||
      name.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789.-_") !=
          std::string::npos) {
    return BadInput("{} is not a host name or IP address; leave out any port",
                    Quoted(host));
  }
  return "DNS:" + name;
}

bool Extend(X509* certificate, int kind, const std::string& value) {
  const X509Extension extension(
      X509V3_EXT_conf_nid(nullptr, nullptr, kind, value.c_str()));
  return extension && X509_add_ext(certificate, extension.get(), -1) == 1;
}

bool FillAndSign(X509* certificate, EVP_PKEY* key, const std::string& names,
                 int days) {
  // Clients look a certificate up by its subject, so each gets its own.
  const std::string title = "Retake server " + Hex(RandomId());
  X509_NAME* subject = X509_get_subject_name(certificate);
  return X509_set_version(certificate, X509_VERSION_3) == 1 &&
         ASN1_INTEGER_set_uint64(X509_get_serialNumber(certificate),
                                 RandomId()) == 1 &&
         // A day early, for clients whose clocks are behind.
         X509_time_adj_ex(X509_getm_notBefore(certificate), -1, 0, nullptr) &&
         X509_time_adj_ex(X509_getm_notAfter(certificate), days, 0, nullptr) &&
         X509_NAME_add_entry_by_txt(
             subject, "CN", MBSTRING_ASC,
             reinterpret_cast<const unsigned char*>(title.c_str()), -1, -1,
             0) == 1 &&
         X509_set_issuer_name(certificate, subject) == 1 &&
         X509_set_pubkey(certificate, key) == 1 &&
         // Whoever trusts it trusts this server, and nothing that it signs.
         Extend(certificate, NID_basic_constraints, "critical,CA:FALSE") &&
         Extend(certificate, NID_ext_key_usage, "serverAuth") &&
         Extend(certificate, NID_subject_alt_name, names) &&
         X509_sign(certificate, key, EVP_sha256()) > 0;
}

// Keeps OpenSSL from asking at the terminal.
int NoPassphrase(char* /*text*/, int /*size*/, int /*writing*/,
                 void* /*context*/) {
  return -1;
}

}  // namespace

absl::StatusOr<Certificate> MakeCertificate(std::vector<std::string> hosts,
                                            int days) {
  hosts.insert(hosts.end(), {"localhost", "127.0.0.1", "::1"});
  std::set<std::string> names;
  for (const std::string& host : hosts) {
    ASSIGN_OR_RETURN(std::string name, AlternativeName(host));
    names.insert(std::move(name));
  }
  const PrivateKey key(EVP_PKEY_Q_keygen(nullptr, nullptr, "EC", "P-256"));
  const X509Certificate certificate(X509_new());
  const Buffer chain_text(BIO_new(BIO_s_mem()));
  const Buffer key_text(BIO_new(BIO_s_mem()));
  if (!key || !certificate || !chain_text || !key_text ||
      !FillAndSign(certificate.get(), key.get(),
                   fmt::format("{}", fmt::join(names, ",")), days) ||
      PEM_write_bio_X509(chain_text.get(), certificate.get()) != 1 ||
      PEM_write_bio_PrivateKey(key_text.get(), key.get(), nullptr, nullptr, 0,
                               nullptr, nullptr) != 1) {
    return Internal("OpenSSL cannot make a certificate: {}",
                    ERR_error_string(ERR_get_error(), nullptr));
  }
  return Certificate{TextIn(chain_text), TextIn(key_text)};
}

absl::StatusOr<Certificate> ReadCertificate(const CertificateFiles& files) {
  Certificate read;
  ASSIGN_OR_RETURN(read.chain, ReadFile(files.chain));
  ASSIGN_OR_RETURN(read.key, ReadFile(files.key));
  const std::string chain_name = Printable(files.chain.string());
  const std::string key_name = Printable(files.key.string());
  const X509Certificate certificate(PEM_read_bio_X509(
      BufferOver(read.chain).get(), nullptr, NoPassphrase, nullptr));
  if (!certificate) return BadInput("{} holds no PEM certificate", chain_name);
  const PrivateKey key(PEM_read_bio_PrivateKey(BufferOver(read.key).get(),
                                               nullptr, NoPassphrase, nullptr));
  if (!key) {
    return BadInput("{} holds no PEM private key without a passphrase",
                    key_name);
  }
  if (X509_check_private_key(certificate.get(), key.get()) != 1) {
    return BadInput("{} is not the key of {}", key_name, chain_name);
  }
  if (X509_cmp_current_time(X509_get0_notAfter(certificate.get())) < 0) {
    return BadInput("the certificate in {} has expired", chain_name);
  }
  std::tm end = {};
  ASN1_TIME_to_tm(X509_get0_notAfter(certificate.get()), &end);
  read.expires = timegm(&end);
  return read;
}

}  // namespace retake::rpc
