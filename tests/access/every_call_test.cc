// These tests walk the service's descriptor, so they cover new calls too.
#include <google/protobuf/descriptor.h>

#include "retake/v1/session_service.pb.h"
#include "tests/access/host.h"

namespace retake {
namespace {

namespace pb = google::protobuf;

std::vector<const pb::MethodDescriptor*> AllMethods() {
  const pb::ServiceDescriptor& service =
      *pb::DescriptorPool::generated_pool()->FindServiceByName(
          "retake.v1.SessionService");
  std::vector<const pb::MethodDescriptor*> methods(service.method_count());
  for (int i = 0; i < service.method_count(); ++i)
    methods[i] = service.method(i);
  return methods;
}

// Requests of `method` from `caller`: an empty one, one for each flag, and one
// with every number and name filled in.
std::vector<std::string> RequestsFor(const pb::MethodDescriptor& method,
                                     const v1::Caller& caller) {
  const pb::Descriptor& type = *method.input_type();
  const std::unique_ptr<pb::Message> request(
      pb::MessageFactory::generated_factory()->GetPrototype(&type)->New());
  const pb::Reflection& fields = *request->GetReflection();
  fields.MutableMessage(request.get(), type.FindFieldByName("caller"))
      ->CopyFrom(caller);
  std::vector<std::string> requests = {request->SerializeAsString()};
  for (int i = 0; i < type.field_count(); ++i) {
    const pb::FieldDescriptor* field = type.field(i);
    if (field->is_repeated()) continue;
    if (field->type() == pb::FieldDescriptor::TYPE_BOOL) {
      fields.SetBool(request.get(), field, true);
      requests.push_back(request->SerializeAsString());
    } else if (field->type() == pb::FieldDescriptor::TYPE_UINT32) {
      fields.SetUInt32(request.get(), field, 7);
    } else if (field->type() == pb::FieldDescriptor::TYPE_STRING) {
      fields.SetString(request.get(), field, "1");
    }
  }
  if (type.field_count() > 1) requests.push_back(request->SerializeAsString());
  return requests;
}

// The outcome of a call. Of a stream that never ends, the first message stands
// for all.
absl::Status Try(const Route& route, const pb::MethodDescriptor& method,
                 const std::string& request) {
  RawCall call(route, method.name(), request);
  const bool endless = method.output_type() == v1::Snapshot::descriptor() ||
                       method.name() == "FollowTake";
  if (endless && call.Read()) return absl::OkStatus();
  return call.Finish().status();
}

class EveryCall : public Host {
 protected:
  // Leaves a session with something to undo, re-simulate and save.
  EveryCall() {
    Start();
    const Route ann = Issue("ann", "admin");
    OpenExample(ann);
    EnterMode(ann, "paused");
    Must(Invoke<v1::Progress>(ann, "Run",
                              RequestOf<v1::RunRequest>(R"({"ticks": 20})")));
    EnterMode(ann, "edit");
    v1::Transaction reseed = Renaming("");
    reseed.mutable_edits(0)->mutable_set()->set_path("seed");
    reseed.mutable_edits(0)->mutable_set()->set_json("77");
    Must(Invoke<v1::TransactionResult>(ann, "Transact", reseed));
    Must(Invoke<v1::StorageReport>(ann, "Prune"));
    Stop();
    before_ = StoredWork();
    Start();
  }

  void ExpectNothingChanged() {
    Stop();
    EXPECT_TRUE(before_.contains("s/main/session"));
    EXPECT_TRUE(StoredWork() == before_);
  }

  // Tries everything in a role that is, in the end, a viewer's.
  void ExpectOnlyViews(const Route& route, v1::Role claimed) {
    v1::Caller caller = RequestOf().caller();
    caller.set_role(claimed);
    int answered = 0;
    for (const pb::MethodDescriptor* method : AllMethods()) {
      SCOPED_TRACE(method->name());
      for (const std::string& request : RequestsFor(*method, caller)) {
        const absl::Status outcome = Try(route, *method, request);
        answered += outcome.ok() ? 1 : 0;
        if (method->options().GetExtension(v1::needs) == v1::ROLE_VIEWER) {
          EXPECT_FALSE(absl::IsUnimplemented(outcome) ||
                       absl::IsInternal(outcome))
              << outcome;
        } else {
          EXPECT_THAT(outcome, IsForbidden("yours is viewer"));
        }
      }
    }
    EXPECT_GT(answered, 15);
    ExpectNothingChanged();
  }

 private:
  std::map<std::string, std::string> before_;
};

TEST_F(EveryCall, AMissingWrongOrRevokedTokenGetsNothing) {
  Route wrong = Issue("bob", "admin");
  wrong.token.back() = wrong.token.back() == '0' ? '1' : '0';
  const Route revoked = Issue("eve", "admin");
  Must(Invoke(revoked, "GetStatus"));
  ASSERT_EQ(Access({"revoke", "eve"}).exit_code, 0);

  std::multimap<std::string, std::string> calls = {
      {kHealthCheck, ""}, {kReflection, kListServices}, {"NotYetInvented", ""}};
  for (const pb::MethodDescriptor* method : AllMethods()) {
    calls.emplace(method->name(),
                  RequestsFor(*method, RequestOf().caller()).back());
  }
  for (const Route& route : {Stranger(), wrong, revoked}) {
    for (const auto& [method, request] : calls) {
      RawCall call(route, method, request);
      EXPECT_THAT(call.Finish(), IsUnauthenticated("token")) << method;
      EXPECT_EQ(call.replies(), 0) << method;
    }
  }
  // The refusal does not wait for an upload.
  EXPECT_THAT(RawCall(wrong, "Open").Finish(), IsUnauthenticated("token"));
  ExpectNothingChanged();
}

TEST_F(EveryCall, AViewerChangesNothingWhateverRoleItClaims) {
  const Route viewer = Issue("ann", "viewer");
  EXPECT_THAT(RawCall(viewer, "NotYetInvented", "").Finish(),
              IsForbidden("needs the role admin"));
  ExpectOnlyViews(viewer, v1::ROLE_ADMIN);
}

TEST_F(EveryCall, AnAdminWhoAsksToBeAViewerChangesNothing) {
  ExpectOnlyViews(Issue("ann", "admin"), v1::ROLE_VIEWER);
}

}  // namespace
}  // namespace retake
