#include "picks.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <functional>
#include <numeric>

#include "io/text.hpp"
#include "place_names.hpp"
#include "robsvd/error.hpp"

namespace robsvd::cli {
namespace {

using Places = std::vector<Index>;
/// The places, ascending, that one number or name stands for.
using Find = std::function<Places(std::string_view)>;

// Names may hold dashes, as dates do, so each dash is tried in turn.
Places find_one_or_range(std::string_view item, const Find& find) {
  Places places = find(item);
  for (auto dash = item.find('-'); places.empty() && dash != std::string_view::npos;
       dash = item.find('-', dash + 1)) {
    const Places first = find(item.substr(0, dash));
    const Places last = find(item.substr(dash + 1));
    if (first.empty() || last.empty() || last.back() < first.front()) continue;
    places.resize(last.back() - first.front() + 1);
    std::iota(places.begin(), places.end(), first.front());
  }
  return places;
}

Places pick(std::string_view option, const std::vector<std::string>& lists, const Find& find,
            std::string_view rule) {
  Places picked;
  for (const std::string& list : lists) {
    const bool is_one_name = !find(list).empty();  // As "Korea, Rep." is.
    for (const std::string_view item :
         is_one_name ? std::vector<std::string_view>{list} : io::split(list, ',')) {
      const Places places = find_one_or_range(io::trim(item), find);
      if (places.empty()) {
        throw ArgumentError(fmt::format("{} has {}, but takes {}, or a rising range of them", option,
                                        io::excerpt(item), rule));
      }
      picked.insert(picked.end(), places.begin(), places.end());
    }
  }
  return picked;
}

Places find_rows(const io::Table& table, const PlaceNames& names, std::string_view key) {
  Index number = 0;
  const char* const end = key.data() + key.size();
  if (std::from_chars(key.data(), end, number).ptr == end && number >= 1 && number <= table.rows()) {
    return {number - 1};
  }
  Places rows;
  for (Index row = 0; row < table.rows() && !key.empty(); ++row) {
    const auto has_key = [&](const io::Labels& labels) { return labels[row] == key; };
    if (std::ranges::any_of(table.labels, has_key) || names.label(row) == key) rows.push_back(row);
  }
  return rows;
}

}  // namespace

Places pick_rows(const io::Table& table, std::string_view option, const std::vector<std::string>& lists) {
  const PlaceNames names(table);
  return pick(
      option, lists, [&](std::string_view key) { return find_rows(table, names, key); },
      fmt::format("a row's number from 1 to {}{}", table.rows(),
                  table.labels.empty() ? "" : " or its label"));
}

Places pick_columns(const io::Table& table, std::string_view option, const std::vector<std::string>& lists) {
  const auto find = [&](std::string_view key) {
    const std::optional<Index> column = io::find_column(table.columns, key);
    return column ? Places{*column} : Places{};
  };
  return pick(option, lists, find, "a data column's name or its number in the file");
}

}  // namespace robsvd::cli
