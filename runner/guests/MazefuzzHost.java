import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.FilterOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;

/** A warm JVM: each case loads the user's classes anew, so their statics start afresh. */
public final class MazefuzzHost {
    private static final FileInputStream INPUT = new FileInputStream(FileDescriptor.in);
    private static final FileOutputStream OUTPUT = new FileOutputStream(FileDescriptor.out);
    private static final Map<String, byte[]> CLASSES = new HashMap<>();
    private static InputStream requests;
    private static OutputStream replies;
    private static volatile boolean running;

    private static final class Exit extends Error {
        Exit() {
            super(null, null, false, false);
        }
    }

    /** Stands in for System.exit. The case counts as ended before any `finally` or `catch` runs. */
    public static synchronized void exit(int status) throws IOException {
        if (running) {
            running = false;
            replies.write(new byte[] {'x', (byte) status});
            requests.read();
        }
        throw new Exit();
    }

    private static final class Loader extends ClassLoader {
        private final Path folder;

        Loader(Path folder) {
            super(ClassLoader.getSystemClassLoader().getParent());
            this.folder = folder;
        }

        @Override
        protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
            if (name.equals("MazefuzzHost")) return MazefuzzHost.class;
            byte[] code;
            synchronized (CLASSES) {
                if (!CLASSES.containsKey(name)) CLASSES.put(name, read(name));
                code = CLASSES.get(name);
            }
            if (code == null) return getParent().loadClass(name);
            synchronized (this) {
                Class<?> loaded = findLoadedClass(name);
                return loaded != null ? loaded : defineClass(name, code, 0, code.length);
            }
        }

        private byte[] read(String name) {
            try {
                return redirectExit(Files.readAllBytes(folder.resolve(name.replace('.', '/') + ".class")));
            } catch (IOException notTheUsers) {
                return null;
            }
        }
    }

    /** Points the constant pool's System.exit at this class. Security managers left with Java 24. */
    private static byte[] redirectExit(byte[] code) throws IOException {
        ByteBuffer file = ByteBuffer.wrap(code);
        int count = file.getChar(8), end = 10;
        int[] at = new int[count];
        for (int entry = 1; entry < count; entry++) {
            at[entry] = end;
            int tag = code[end];
            boolean wide = tag == 5 || tag == 6, one = tag == 7 || tag == 8 || tag == 16 || tag >= 19;
            end += tag == 1 ? 3 + file.getChar(end + 1) : wide ? 9 : one ? 3 : tag == 15 ? 4 : 5;
            if (wide) entry++;
        }
        for (int offset : at) {
            if (offset == 0 || code[offset] != 10) continue;
            if (nameOf(file, at, offset + 1).equals("java/lang/System") && nameOf(file, at, offset + 3).equals("exit")) {
                file.putChar(offset + 1, (char) (count + 1));
            }
        }
        file.putChar(8, (char) (count + 2));
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        DataOutputStream patched = new DataOutputStream(bytes);
        patched.write(code, 0, end);
        patched.writeByte(1);
        patched.writeUTF("MazefuzzHost");
        patched.writeByte(7);
        patched.writeShort(count);
        patched.write(code, end, code.length - end);
        return bytes.toByteArray();
    }

    private static String nameOf(ByteBuffer file, int[] at, int reference) {
        int text = at[file.getChar(at[file.getChar(reference)] + 1)];
        return new String(file.array(), text + 3, file.getChar(text + 1));
    }

    private static void renewStreams() {
        System.setIn(new BufferedInputStream(INPUT) {
            @Override
            public void close() {}
        });
        OutputStream unclosed = new FilterOutputStream(OUTPUT) {
            @Override
            public void write(byte[] bytes, int offset, int length) throws IOException {
                OUTPUT.write(bytes, offset, length);
            }

            @Override
            public void close() {}
        };
        System.setOut(new PrintStream(new BufferedOutputStream(unclosed, 128), true));
    }

    private static void report(Thread thread, Throwable error) {
        if (!running) return;
        System.err.print("Exception in thread \"" + thread.getName() + "\" ");
        error.printStackTrace();
    }

    private static int runCase(Path folder, String mainClass, String[] arguments) throws Exception {
        running = true;
        renewStreams();
        int status = 0;
        try {
            Method main = Class.forName(mainClass, true, new Loader(folder)).getMethod("main", String[].class);
            main.setAccessible(true);
            main.invoke(null, (Object) arguments.clone());
        } catch (InvocationTargetException | Error thrown) {
            report(Thread.currentThread(), thrown instanceof Error ? thrown : thrown.getCause());
            status = 1;
        }
        for (boolean joined = true; joined && Thread.activeCount() > 1; ) {
            Thread[] threads = new Thread[Thread.activeCount() + 8];
            joined = false;
            for (Thread thread : Arrays.copyOf(threads, Thread.enumerate(threads))) {
                if (thread == Thread.currentThread() || thread.isDaemon()) continue;
                thread.join(20);
                joined |= running;
            }
        }
        synchronized (MazefuzzHost.class) {
            running = false;
        }
        return status;
    }

    public static void main(String[] arguments) throws Exception {
        String control = System.getenv("MAZEFUZZ_CONTROL");
        requests = new FileInputStream(control + "/requests");
        replies = new FileOutputStream(control + "/replies");
        Thread.setDefaultUncaughtExceptionHandler(MazefuzzHost::report);
        // Fails here, before the server is ready, if main has a form that only the launcher knows.
        Class.forName(arguments[1], false, new Loader(Paths.get(arguments[0]))).getMethod("main", String[].class);
        replies.write('!');
        while (requests.read() >= 0) {
            int status = runCase(Paths.get(arguments[0]), arguments[1], Arrays.copyOfRange(arguments, 2, arguments.length));
            boolean usable = FileDescriptor.in.valid() && FileDescriptor.out.valid() && Thread.activeCount() == 1;
            replies.write(new byte[] {(byte) (usable ? 'e' : 'r'), (byte) status});
        }
        Runtime.getRuntime().halt(0);
    }
}
