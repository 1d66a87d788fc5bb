package mazefuzz.host;

import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.lang.reflect.Modifier;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** What a class file says of its static fields, and the changes to it that the host needs. */
final class ClassFile {
    static final String INITIALIZER = "mazefuzz$initialize";
    private static final int UTF8 = 1, CLASS = 7, FIELD = 9, METHOD = 10, INTERFACE_METHOD = 11, ENUM = 0x4000;
    private final ByteBuffer file;
    private final int[] constants;
    private final int poolEnd;
    private final List<Integer> variables = new ArrayList<>();
    private int initializer;
    /** The classes whose fields and methods it names. */
    final Set<String> uses = new HashSet<>();

    ClassFile(byte[] code) {
        file = ByteBuffer.wrap(code);
        constants = new int[file.getChar(8)];
        int at = 10;
        for (int entry = 1; entry < constants.length; entry++) {
            constants[entry] = at;
            int tag = code[at];
            boolean wide = tag == 5 || tag == 6, one = tag == CLASS || tag == 8 || tag == 16 || tag >= 19;
            at += tag == UTF8 ? 3 + file.getChar(at + 1) : wide ? 9 : one ? 3 : tag == 15 ? 4 : 5;
            if (wide) entry++;
        }
        poolEnd = at;
        for (int member : constants) {
            boolean isMember = member > 0 && code[member] >= FIELD && code[member] <= INTERFACE_METHOD;
            if (isMember && !nameAt(member + 3).equals("arraycopy")) uses.add(nameAt(member + 1).replace('/', '.'));
        }
        int fields = poolEnd + 8 + 2 * file.getChar(poolEnd + 6);
        readMembers(readMembers(fields, true), false);
    }

    /** Returns the offset of what follows them. */
    private int readMembers(int start, boolean areFields) {
        int at = start + 2;
        for (int count = file.getChar(start); count > 0; count--) {
            int member = at;
            boolean isConstant = false;
            at += 8;
            for (int attributes = file.getChar(member + 6); attributes > 0; attributes--) {
                isConstant |= textAt(at).equals("ConstantValue");
                at += 6 + file.getInt(at + 2);
            }
            if (areFields && Modifier.isStatic(file.getChar(member)) && !isConstant) variables.add(member);
            if (textAt(member + 2).equals("<clinit>")) initializer = member;
        }
        return at;
    }

    private String textAt(int reference) {
        int text = constants[file.getChar(reference)];
        return new String(file.array(), text + 3, file.getChar(text + 1), StandardCharsets.UTF_8);
    }

    private String nameAt(int reference) {
        return textAt(constants[file.getChar(reference)] + 1);
    }

    boolean hasInitializer() {
        return initializer > 0;
    }

    boolean hasStatics() {
        return hasInitializer() || !variables.isEmpty();
    }

    /** An interface's fields must be final, and the JDK remembers an enum's. */
    boolean isSetForGood() {
        return hasInitializer() && (file.getChar(poolEnd) & (Modifier.INTERFACE | ENUM)) != 0;
    }

    /** Leaves it to the host to set the static fields. */
    void deferInitializer() {
        for (int field : variables) file.putChar(field, (char) (file.getChar(field) & ~Modifier.FINAL));
        if (hasInitializer()) file.putChar(initializer + 2, (char) (constants.length + 2));
    }

    /** With System.exit pointed at the host, since security managers left with Java 24. Call it once. */
    byte[] patched() throws IOException {
        byte[] code = file.array();
        for (int member : constants) {
            if (member == 0 || code[member] != METHOD) continue;
            if (nameAt(member + 1).equals("java/lang/System") && nameAt(member + 3).equals("exit")) {
                file.putChar(member + 1, (char) (constants.length + 1));
            }
        }
        file.putChar(8, (char) (constants.length + 3));
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        DataOutputStream patched = new DataOutputStream(bytes);
        patched.write(code, 0, poolEnd);
        patched.writeByte(UTF8);
        patched.writeUTF("mazefuzz/host/Host");
        patched.writeByte(CLASS);
        patched.writeShort(constants.length);
        patched.writeByte(UTF8);
        patched.writeUTF(INITIALIZER);
        patched.write(code, poolEnd, code.length - poolEnd);
        return bytes.toByteArray();
    }
}
