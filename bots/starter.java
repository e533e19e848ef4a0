// A Battleship bot to start from. It reads a request on each line, and prints an answer on one line.
//
// Measure it:  battleship arena starter.java
import java.util.*;

class Starter {
    static boolean isHit(String[] grid, int row, int col) {
        return row >= 0 && row < grid.length && grid[row].startsWith("X", col);
    }

    /** How much to want an untried cell. Change this first. */
    static double score(String[] grid, int r, int c) {
        boolean besideAHit = isHit(grid, r - 1, c) || isHit(grid, r + 1, c) || isHit(grid, r, c - 1) || isHit(grid, r, c + 1);
        boolean onTheCheckerboard = (r + c) % 2 == 0; // A ship of two cells or more cannot hide from every other cell.
        return (besideAHit ? 10 : 0) + (onTheCheckerboard ? 1 : 0) + Math.random();
    }

    /** A request is JSON with no spaces, so a field can be found by its text. */
    static String fire(String request) {
        // The grid has a string for each row: ~ untried, X hit, - miss, . known water, ? fired at but not told.
        String[] grid = request.split("\"grid\":\\[\"")[1].split("\"]")[0].split("\",\"");
        int count = Integer.parseInt(request.split("\"count\":")[1].split("\\D")[0]);
        TreeMap<Double, String> untried = new TreeMap<>(Comparator.reverseOrder());
        for (int row = 0; row < grid.length; row++)
            for (int col = 0; col < grid[row].length(); col++)
                if (grid[row].charAt(col) == '~') untried.put(score(grid, row, col), (char) ('A' + col) + "" + (row + 1));
        return String.join(" ", new ArrayList<>(untried.values()).subList(0, count));
    }

    public static void main(String[] args) {
        for (Scanner input = new Scanner(System.in, "UTF-8"); input.hasNextLine(); ) {
            String request = input.nextLine();
            // Standard output is for answers alone. To debug, use System.err.
            System.out.println(request.contains("\"type\":\"place\"") ? "random" : fire(request));
        }
    }
}
