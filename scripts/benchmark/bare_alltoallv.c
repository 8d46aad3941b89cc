// The floor under a redistribution: moves BYTES from each rank, evenly to all, in rounds of
// ROUND_BYTES, and prints the seconds that each of REPEATS took.
#include <mpi.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int main(int argument_count, char** arguments) {
  MPI_Init(&argument_count, &arguments);
  const long bytes = atol(arguments[1]);
  const long round_bytes = atol(arguments[2]);
  const int repeats = atoi(arguments[3]);
  int rank = 0;
  int ranks = 0;
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_Comm_size(MPI_COMM_WORLD, &ranks);

  char* sent = memset(malloc(round_bytes), 1, round_bytes);
  char* received = memset(malloc(round_bytes), 0, round_bytes);
  int counts[ranks];
  int starts[ranks];
  for (int other = 0; other < ranks; ++other) {
    counts[other] = (int)(round_bytes / ranks);
    starts[other] = other * counts[other];
  }
  for (int repeat = 0; repeat < repeats; ++repeat) {
    MPI_Barrier(MPI_COMM_WORLD);
    const double start = MPI_Wtime();
    for (long moved = 0; moved < bytes; moved += round_bytes) {
      MPI_Alltoallv(sent, counts, starts, MPI_BYTE, received, counts, starts, MPI_BYTE,
                    MPI_COMM_WORLD);
    }
    if (rank == 0) printf("%.9f\n", MPI_Wtime() - start);
  }
  free(sent);
  free(received);
  return MPI_Finalize();
}
