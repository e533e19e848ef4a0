// Fitted to how often each cell held a ship in 59,708 classic games that people played. The counts were collected by
// cliambrown (github.com/cliambrown/battleship-data, MIT licence). They say nothing of how people space their ships.

/** By row and column. A ship's place is drawn in proportion to the product of its cells' weights. */
export const HUMAN_WEIGHTS: readonly (readonly number[])[] = [
  [2.147, 1.119, 1.057, 1.009, 1.117, 1.047, 0.985, 1.053, 1.255, 1.768],
  [1.09, 1.155, 1.031, 1.016, 0.941, 0.965, 0.995, 1.027, 1.087, 1.288],
  [1.117, 1.021, 0.939, 0.936, 0.87, 0.852, 0.911, 0.985, 1.006, 1.113],
  [1.019, 1.004, 0.931, 0.87, 0.851, 0.869, 0.932, 0.879, 1.077, 1.007],
  [1.096, 0.982, 0.88, 0.855, 0.91, 0.917, 0.853, 0.922, 0.927, 1.074],
  [1.04, 0.992, 0.889, 0.894, 0.865, 0.927, 0.88, 0.895, 0.919, 1.076],
  [0.984, 1.044, 0.928, 0.896, 0.887, 0.861, 0.899, 0.904, 1.008, 0.966],
  [1.111, 0.972, 0.966, 0.91, 0.915, 0.888, 0.892, 0.968, 1.012, 0.989],
  [1.138, 1.111, 1.018, 1.063, 0.895, 0.97, 0.976, 1.048, 1.023, 1.243],
  [1.787, 1.226, 1.114, 0.97, 1.118, 1, 1.004, 0.931, 1.327, 2.102],
];
