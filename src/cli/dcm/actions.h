#pragma once

#include "cli/dcm/flags.h"

// The subcommands of `firn dcm`. Each gives its exit status, or throws.
namespace firn::cli::dcm {

int Init(const DcmFlags& flags);
int Plan(const DcmFlags& flags);
int Deploy(const DcmFlags& flags);
int Purge(const DcmFlags& flags);
int Preview(const DcmFlags& flags);
int Refresh(const DcmFlags& flags);
int Test(const DcmFlags& flags);

int Create(const DcmFlags& flags);
int Describe(const DcmFlags& flags);
int Drop(const DcmFlags& flags);
int List(const DcmFlags& flags);
int ListDeployments(const DcmFlags& flags);
int DropDeployment(const DcmFlags& flags);

}  // namespace firn::cli::dcm
