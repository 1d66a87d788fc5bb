// Correct: distance tables from the start, the key and the exit.
import java.io.*;
import java.util.*;

public class Legs {
    static final int INF = 100000000;
    static int h, w;
    static char[][] grid;

    static int[] find(char mark) {
        for (int r = 0; r < h; r++)
            for (int c = 0; c < w; c++)
                if (grid[r][c] == mark) return new int[] {r, c};
        return null;
    }

    static int[][] from(int[] source, boolean doorOpen) {
        int[][] dist = new int[h][w];
        for (int[] row : dist) Arrays.fill(row, INF);
        dist[source[0]][source[1]] = 0;
        LinkedList<int[]> queue = new LinkedList<>();
        queue.add(source);
        while (!queue.isEmpty()) {
            int[] at = queue.poll();
            for (int[] d : new int[][] {{0, 1}, {1, 0}, {0, -1}, {-1, 0}}) {
                int r = at[0] + d[0], c = at[1] + d[1];
                if (grid[r][c] == 'W' || (grid[r][c] == 'D' && !doorOpen)) continue;
                if (dist[r][c] <= dist[at[0]][at[1]] + 1) continue;
                dist[r][c] = dist[at[0]][at[1]] + 1;
                queue.add(new int[] {r, c});
            }
        }
        return dist;
    }

    public static void main(String[] args) throws IOException {
        BufferedReader in = new BufferedReader(new InputStreamReader(System.in));
        StringTokenizer header = new StringTokenizer(in.readLine());
        h = Integer.parseInt(header.nextToken());
        w = Integer.parseInt(header.nextToken());
        grid = new char[h][];
        for (int r = 0; r < h; r++) grid[r] = in.readLine().toCharArray();
        int[] s = find('S'), k = find('K'), e = find('E');
        int[][] shut = from(s, false), open = from(k, true);
        int keyless = shut[e[0]][e[1]], keyed = shut[k[0]][k[1]] + open[e[0]][e[1]];
        int best = Math.min(keyless, keyed);
        System.out.println(best >= INF ? -1 : best);
    }
}
