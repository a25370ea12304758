#include "io/csv/parallel_read.hpp"

#include <algorithm>
#include <exception>

namespace robsvd::io::csv {
namespace {

// Small enough that a chunk's numbers are still in cache when they are appended.
constexpr std::size_t kChunkBytes = 1 << 18;

/// Where each chunk starts and the last one ends, supposing that each line feed ends a record.
std::vector<Position> guess_bounds(const Scanner& rows) {
  const std::string_view text = rows.rest();
  const Position first = rows.position();
  std::vector<Position> bounds{first};
  Index line = first.line;
  for (std::size_t at = text.find('\n'); at != std::string_view::npos; at = text.find('\n', at + 1)) {
    const Position next{first.offset + at + 1, ++line};
    if (next.offset - bounds.back().offset >= kChunkBytes) bounds.push_back(next);
  }
  bounds.push_back({first.offset + text.size(), line + 1});
  return bounds;
}

struct Chunk {
  Grid grid;
  Position end;
};

/// Gives nothing on failure, since the guess at `start` may be to blame.
std::optional<Chunk> try_chunk(const Scanner& file, Position start, std::size_t end, const Layout& layout,
                               char decimal) {
  try {
    Scanner scanner = file;
    scanner.seek(start);
    Grid grid(layout);
    grid.read(scanner, end, layout, decimal);
    return Chunk{std::move(grid), scanner.position()};
  } catch (const std::exception&) {
    return {};
  }
}

}  // namespace

Grid read_in_parallel(Scanner rows, const Layout& layout, char decimal) {
  const Scanner file = rows;
  const std::vector<Position> bounds = guess_bounds(file);
  const std::size_t chunks = bounds.size() - 1;

  // Reserving avoids a copy of the matrix as it grows. Pages that are never written cost nothing.
  Grid grid(layout);
  const std::size_t lines = bounds.back().line - bounds.front().line;
  grid.values.reserve(std::min(lines * layout.columns.size(), file.rest().size() + 1));

  std::exception_ptr failure;
#pragma omp parallel for ordered schedule(dynamic) if (chunks > 1)
  for (std::size_t i = 0; i < chunks; ++i) {
    const std::optional<Chunk> chunk = try_chunk(file, bounds[i], bounds[i + 1].offset, layout, decimal);
#pragma omp ordered
    if (!failure) {
      try {
        // The guess was right if the chunk before ended there. A line end inside quotes can spoil it.
        if (chunk && rows.position() == bounds[i]) {
          grid.append(chunk->grid);
          rows.seek(chunk->end);
        } else {
          grid.read(rows, bounds[i + 1].offset, layout, decimal);
        }
      } catch (...) {
        failure = std::current_exception();
      }
    }
  }
  if (failure) std::rethrow_exception(failure);
  return grid;
}

}  // namespace robsvd::io::csv
