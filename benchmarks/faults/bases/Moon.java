// Correct: a state search with a three-dimensional table. Problem: boj1194
import java.util.*;

public class Moon {
    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        int n = in.nextInt(), m = in.nextInt();
        char[][] map = new char[n][];
        boolean[][][] seen = new boolean[n][m][64];
        ArrayDeque<int[]> queue = new ArrayDeque<>();
        for (int r = 0; r < n; r++) {
            String row = in.next();
            map[r] = row.toCharArray();
            if (row.contains("0")) queue.add(new int[] {r, row.indexOf('0'), 0, 0});
        }
        while (!queue.isEmpty()) {
            int[] at = queue.poll();
            if (map[at[0]][at[1]] == '1') {
                System.out.println(at[3]);
                return;
            }
            for (int d = 0; d < 4; d++) {
                int r = at[0] + (d - 1) % 2, c = at[1] + (d - 2) % 2, held = at[2];
                if (r < 0 || c < 0 || r >= n || c >= m || map[r][c] == '#') continue;
                char ch = map[r][c];
                if (ch >= 'A' && ch <= 'F' && (held >> (ch - 'A') & 1) == 0) continue;
                if (ch >= 'a' && ch <= 'f') held |= 1 << (ch - 'a');
                if (seen[r][c][held]) continue;
                seen[r][c][held] = true;
                queue.add(new int[] {r, c, held, at[3] + 1});
            }
        }
        System.out.println(-1);
    }
}
