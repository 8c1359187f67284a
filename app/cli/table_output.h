#pragma once

#include "app/cli/job_access.h"
#include "workflow/files_json.h"

/// How a table's mapping and its problems are shown. Each prints unless the output is JSON, and returns JSON.
namespace ferrule::cli {

Json printLayouts(const Arguments& arguments, const std::vector<formats::Layout>& layouts);
Json printProblems(const Arguments& arguments, const std::string& file,
                   const std::vector<formats::RowProblem>& problems);

/// The cause, with what was made of the columns, so that the user can map them.
Exit printUnusable(const Arguments& arguments, const workflow::UnusableTable& failure,
                   const Json& more = Json::object());

} // namespace ferrule::cli
