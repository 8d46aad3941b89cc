#include "pe/binder/calendar_view.hpp"

#include "core/text.hpp"

namespace ampsim::pe::binder {
namespace {

// 1900-01-01 to 2100-12-31. That first day was a Monday, and weeks start on Sunday: days before a
// period's first Sunday are in its week 0.
constexpr const char* kCalendar = R"(
SELECT DATE '1899-12-31' + n AS calendar_date,
       n MOD 7 + 1 AS day_of_week,
       EXTRACT(DAY FROM calendar_date) AS day_of_month,
       calendar_date - CAST((year_of_calendar - 1900) * 10000 + 101 AS DATE) + 1 AS day_of_year,
       n AS day_of_calendar,
       (day_of_month - 1) / 7 + 1 AS weekday_of_month,
       (day_of_month - day_of_week + 7) / 7 AS week_of_month,
       (day_of_year - day_of_week + 7) / 7 AS week_of_year,
       n / 7 AS week_of_calendar,
       (month_of_year - 1) MOD 3 + 1 AS month_of_quarter,
       EXTRACT(MONTH FROM calendar_date) AS month_of_year,
       (year_of_calendar - 1900) * 12 + month_of_year AS month_of_calendar,
       (month_of_year + 2) / 3 AS quarter_of_year,
       (year_of_calendar - 1900) * 4 + quarter_of_year AS quarter_of_calendar,
       EXTRACT(YEAR FROM calendar_date) AS year_of_calendar
FROM (SELECT CAST(i AS INTEGER) AS n FROM SERIES(1, 73414) AS Calendar) AS days)";

}  // namespace

std::optional<ViewDefinition> find_calendar_view(const syntax::ObjectName& name,
                                                 const std::string& default_database) {
  const std::string& database = name.database.empty() ? default_database : name.database;
  if (!same_name(database, "Sys_Calendar") || !same_name(name.name, "Calendar"))
    return std::nullopt;
  return ViewDefinition{"Sys_Calendar", "Calendar", kCalendar};
}

}  // namespace ampsim::pe::binder
