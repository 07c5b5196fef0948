import { useQuery } from "@tanstack/react-query";
import { selectOne } from "../api/records";
import { quoted } from "../api/sqlText";
import { execute } from "../api/statements";

export function useAvailableRoles(): string[] {
  const { data } = useQuery({
    queryKey: ["roles"],
    queryFn: async () => {
      const sql = "SELECT PARSE_JSON(CURRENT_AVAILABLE_ROLES()) AS roles";
      return (await selectOne<{ roles: string[] }>(sql)).roles;
    },
  });
  return data ?? [];
}

export async function switchRole(role: string): Promise<void> {
  await execute(`USE ROLE ${quoted([role])}`, { lane: "worksheets" });
  await execute(`USE ROLE ${quoted([role])}`);
}
