// Correct: a breadth-first search over states numbered (key held) * cells + cell.
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Scanner;

public class Main {
    static Scanner in = new Scanner(System.in);

    public static void main(String[] args) {
        int h = in.nextInt(), w = in.nextInt(), n = h * w;
        StringBuilder cells = new StringBuilder();
        for (int r = 0; r < h; r++) cells.append(in.next());
        int[] dist = new int[2 * n];
        Arrays.fill(dist, -1);
        ArrayDeque<Integer> queue = new ArrayDeque<>();
        queue.add(cells.indexOf("S"));
        dist[queue.peek()] = 0;
        while (!queue.isEmpty()) {
            int state = queue.poll();
            if (cells.charAt(state % n) == 'E') {
                System.out.println(dist[state]);
                return;
            }
            for (int move : new int[] {1, w, -1, -w}) {
                int next = state + move;
                char c = cells.charAt(next % n);
                if (c == 'W' || (c == 'D' && next < n)) continue;
                if (c == 'K' && next < n) next += n;
                if (dist[next] >= 0) continue;
                dist[next] = dist[state] + 1;
                queue.add(next);
            }
        }
        System.out.println(-1);
    }
}
